//! Lists the `MODULE` of each dependency that lies in `crates/games`.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=Cargo.toml");
    let manifest = fs::read_to_string("Cargo.toml")?;
    let games = manifest.lines().filter(|line| !line.starts_with('#') && line.contains("\"../games/"));
    let names = games.filter_map(|line| line.split(['.', ' ', '=']).next());
    let modules: String = names.map(|name| format!("&{}::MODULE, ", name.replace('-', "_"))).collect();
    let folder = env::var_os("OUT_DIR").expect("Cargo sets it");
    fs::write(Path::new(&folder).join("modules.rs"), format!("[{modules}]"))
}
