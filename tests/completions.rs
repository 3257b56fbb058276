//! `sandtable completions`.

use crate::harness::*;

/// What Bash offers for the last word of a line.
fn offered(line: &str) -> Vec<String> {
    let press_tab = r#"
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        [[ $(complete -p sandtable) =~ -F\ ([^ ]+) ]]
        "${BASH_REMATCH[1]}" sandtable "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
        echo "${COMPREPLY[@]}""#;
    let script = run(&["completions", "bash"]).succeeded() + press_tab;
    let printed = Ran::from(without_settings("bash").args(["-c", &script, "bash"]).args(line.split(' '))).succeeded();
    printed.split_whitespace().map(String::from).collect()
}

#[test]
fn bash_completes_commands_flags_and_their_values() {
    assert_eq!(offered("sandtable sim"), ["simulate"]);
    assert_eq!(offered("sandtable key rev"), ["revoke"]);
    assert_eq!(offered("sandtable serve --pub"), ["--public-url"]);
    assert_eq!(offered("sandtable serve --log-format j"), ["json"]);
}

#[test]
fn each_shell_has_a_script_that_holds_no_setting_of_whoever_made_it() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let mut command = sandtable(&["completions", shell]);
        let script = Ran::from(command.env("SANDTABLE_DATABASE_URL", "postgres://ann:hunter2@db/games")).succeeded();
        assert!(script.contains("database-url") && !script.contains("hunter2"), "{shell}: {script}");
    }
}

#[test]
fn an_unknown_shell_is_told_the_known_ones() {
    let ran = run(&["completions", "csh"]);
    assert!(ran.status == Some(2) && ran.stdout.is_empty() && ran.stderr.contains("zsh"), "{ran:?}");
}
