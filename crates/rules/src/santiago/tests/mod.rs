//! Examples of play.
