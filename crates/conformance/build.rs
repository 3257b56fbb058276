//! Takes the example game out of `docs/rulesets.md`, so that `tests/guide.rs` can compile and play it.

use std::path::Path;
use std::{env, fs, io};

const GUIDE: &str = "../../docs/rulesets.md";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={GUIDE}");
    let guide = fs::read_to_string(GUIDE)?;
    let folder = env::var_os("OUT_DIR").expect("Cargo sets it");
    for (file, start) in [("raid.rs", "use sandtable_api::{Event"), ("border-raid.toml", "format = 1")] {
        let block =
            guide.split("```").filter_map(|block| block.split_once('\n')).find(|(_, text)| text.starts_with(start));
        // The real macro would look for the game's files in the repository.
        let text = block.expect("the guide has it").1.replace("game_module!", "module_of_the_guide!");
        fs::write(Path::new(&folder).join(file), text)?;
    }
    Ok(())
}
