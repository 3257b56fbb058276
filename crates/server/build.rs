//! Makes sqlx check queries against the data in `.sqlx`, even where `DATABASE_URL` is set.

fn main() {
    println!("cargo::rerun-if-changed=../../migrations");
    // A file that is added to these would otherwise be left out of a release build.
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        println!("cargo::rerun-if-changed=../../web\ncargo::rerun-if-changed=../../docs/rules");
    }
    println!("cargo::rerun-if-env-changed=SQLX_OFFLINE");
    if std::env::var_os("SQLX_OFFLINE").is_none() {
        println!("cargo::rustc-env=SQLX_OFFLINE=true");
    }
}
