//! Every type that crosses the wire between a Sandtable server and its clients.
