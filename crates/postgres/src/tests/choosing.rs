//! Which installation is chosen. Scripts stand in for the versions that one machine does not have.

use std::path::PathBuf;

use super::*;
use crate::account::Account;
use crate::binaries::{Binaries, Major};

/// Written by a child, because a file that this process has open when another test forks cannot be run.
async fn installation(parent: &Path, version: &str) -> PathBuf {
    let folder = parent.canonicalize().unwrap().join(version);
    let script = format!("#!/bin/sh\necho 'postgres (PostgreSQL) {version}'");
    let write = r#"mkdir "$1" && cd "$1" && echo "$2" >postgres && touch initdb && chmod 755 . postgres"#;
    let status = Account::Own.command("/bin/sh").args(["-c", write, "sh"]).arg(&folder).arg(script).status().await;
    assert!(status.unwrap().success());
    folder
}

#[tokio::test]
async fn the_first_supported_version_wins_unless_the_cluster_needs_another() {
    let parent = private_folder();
    let mut folders = vec![parent.path().join("missing")];
    for version in ["13.9", "17.2 (Debian 17.2-1)", "14.1", "19beta1"] {
        folders.push(installation(parent.path(), version).await);
    }
    for (wanted, expected) in [(None, Some(2)), (Some(14), Some(3)), (Some(19), Some(4)), (Some(16), None)] {
        let chosen = Binaries::first_in(folders.clone(), wanted.map(Major), Account::Own).await;
        assert_eq!(chosen.map(|found| found.postgres()), expected.map(|index| folders[index].join("postgres")));
    }
}

#[tokio::test]
async fn root_passes_over_an_installation_that_its_borrowed_account_cannot_reach() {
    let (private, public) = (private_folder(), folder_with_mode(0o755));
    let folders = vec![installation(private.path(), "17.0").await, installation(public.path(), "16.0").await];
    let account = Account::for_cluster(&private.path().join("no cluster")).unwrap();
    let expected = folders[if account == Account::Own { 0 } else { 1 }].join("postgres");
    assert_eq!(Binaries::first_in(folders, None, account).await.unwrap().postgres(), expected);
}

#[tokio::test]
async fn a_cluster_with_no_matching_binaries_says_which_to_install() {
    let data = private_folder();
    let cluster = data.path().join("postgres/cluster");
    fs::create_dir_all(&cluster).unwrap();
    fs::write(cluster.join("PG_VERSION"), "99\n").unwrap();
    let message = refusal(&data).await.to_string();
    assert!(message.starts_with("PostgreSQL 99 ") && message.contains("apt install postgresql"), "{message}");
    assert_eq!(fs::read_dir(&cluster).unwrap().count(), 1);
}
