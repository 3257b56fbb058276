//! TLS to a real PostgreSQL, with `psql` beside us to show what libpq does with the same settings.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::harness::*;

/// Each role can connect in only one way, which shows how a connection was made.
const ACCESS: &str = "host all sandtable 127.0.0.1/32 scram-sha-256
    hostssl all secure 127.0.0.1/32 scram-sha-256
    hostnossl all plain 127.0.0.1/32 scram-sha-256
    hostssl all certified 127.0.0.1/32 cert";
const CONNECTS: Option<&str> = None;
const UNTRUSTED: Option<&str> = Some("invalid peer certificate");
const WRONG_NAME: Option<&str> = Some("not valid for name");

/// A role and a host, the URL's parameters, variables, and the complaint if there is to be one.
type Case = (&'static str, &'static str, &'static str, Option<&'static str>);

const AS_LIBPQ: &[Case] = &[
    ("plain@db.test", "sslmode=disable", "", CONNECTS),
    ("secure@db.test", "sslmode=disable", "", Some("no encryption")),
    ("plain@db.test", "sslmode=allow", "", CONNECTS),
    ("secure@db.test", "sslmode=allow", "", CONNECTS),
    ("plain@db.test", "", "", CONNECTS),
    ("secure@db.test", "", "", CONNECTS),
    ("plain@db.test", "sslmode=require", "", Some("pg_hba.conf")),
    ("plain@db.test", "ssl=true", "", Some("pg_hba.conf")),
    ("secure@other.test", "sslmode=require", "", CONNECTS),
    ("secure@other.test", "sslmode=require&sslrootcert=right.crt", "", CONNECTS),
    ("secure@db.test", "sslmode=require&sslrootcert=wrong.crt", "", Some("an authority in sslrootcert")),
    ("secure@db.test", "sslmode=require&sslrootcert=right.key", "", Some("")),
    ("secure@other.test", "sslmode=verify-ca&sslrootcert=right.crt", "", CONNECTS),
    ("secure@db.test", "sslmode=verify-ca&sslrootcert=wrong.crt", "", UNTRUSTED),
    ("secure@db.test", "sslmode=verify-ca", "SSL_CERT_FILE=right.crt", Some("sslrootcert")),
    ("secure@db.test", "sslmode=verify-full&sslrootcert=right.crt", "", CONNECTS),
    ("secure@other.test", "sslmode=verify-full&sslrootcert=right.crt", "", WRONG_NAME),
    ("secure@db.test", "sslmode=verify-full&sslrootcert=wrong.crt", "SSL_CERT_FILE=right.crt", UNTRUSTED),
    ("secure@db.test", "sslmode=verify-full&sslrootcert=missing.crt", "", Some("missing.crt")),
    ("secure@db.test", "sslmode=verify-full", "", UNTRUSTED),
    ("secure@db.test", "sslmode=verify", "", Some("")),
    ("secure@db.test", "", "PGSSLMODE=verify", Some("is no sslmode")),
    ("secure@db.test", "", "PGSSLMODE=require PGSSLROOTCERT=wrong.crt", UNTRUSTED),
    ("secure@db.test", "", "PGSSLMODE=verify-full PGSSLROOTCERT=right.crt", CONNECTS),
    ("secure@db.test", "sslmode=require&sslrootcert=right.crt", "PGSSLMODE=disable PGSSLROOTCERT=wrong.crt", CONNECTS),
    ("secure@db.test", "sslmode=require", "HOME=wrong-home", UNTRUSTED),
    ("secure@db.test", "sslmode=require&sslrootcert=right.crt", "HOME=wrong-home", CONNECTS),
    ("secure@db.test", "sslmode=verify-full", "HOME=right-home", CONNECTS),
    ("secure@db.test", "sslmode=verify-full", "HOME=wrong-home SSL_CERT_FILE=right.crt", UNTRUSTED),
    ("certified@db.test", "sslmode=require", "", Some("client certificate")),
    ("certified@db.test", "sslmode=require&sslcert=certified.crt&sslkey=certified.key", "", CONNECTS),
    ("certified@db.test", "", "PGSSLCERT=certified.crt PGSSLKEY=certified.key", CONNECTS),
    ("certified@db.test", "", "HOME=right-home", CONNECTS),
];
/// `sslrootcert=system` came with libpq 16, and `psql` may be older. The manual lists the others as differences.
const WITHOUT_PSQL: &[Case] = &[
    ("secure@db.test", "sslrootcert=system", "SSL_CERT_FILE=right.crt", CONNECTS),
    ("secure@db.test", "", "PGSSLROOTCERT=system SSL_CERT_FILE=wrong.crt", UNTRUSTED),
    ("secure@other.test", "sslrootcert=system", "SSL_CERT_FILE=right.crt", WRONG_NAME),
    ("secure@db.test", "sslrootcert=system&sslmode=require", "SSL_CERT_FILE=right.crt", Some("verify-full")),
    ("secure@db.test", "sslmode=verify-full", "SSL_CERT_FILE=right.crt", CONNECTS),
    ("secure@db.test", "sslmode=require&sslrootcert=missing.crt", "", Some("missing.crt")),
    ("secure@db.test", "sslmode=verify-full&sslrootcert=right.crt&sslcrl=revoked.crl", "", Some("revoked.crl")),
];

/// The server is `db.test`, by the word of the authority `right`.
fn make_certificates(folder: &Path) {
    let signed = "-CA right.crt -CAkey right.key -addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:db.test";
    for (name, signing) in [("right", ""), ("wrong", ""), ("server", signed), ("certified", signed)] {
        let arguments = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN={name} \
             -keyout {name}.key -out {name}.crt {signing}"
        );
        Ran::from(Command::new("openssl").args(arguments.split_whitespace()).current_dir(folder)).succeeded();
    }
    for (file, home, name) in [
        ("wrong.crt", "wrong-home", "root.crt"),
        ("right.crt", "right-home", "root.crt"),
        ("certified.crt", "right-home", "postgresql.crt"),
        ("certified.key", "right-home", "postgresql.key"),
    ] {
        let defaults = folder.join(home).join(".postgresql");
        fs::create_dir_all(&defaults).unwrap();
        fs::copy(folder.join(file), defaults.join(name)).unwrap();
    }
}

#[test]
#[ignore = "needs openssl"]
fn tls_to_the_database_is_as_libpq_has_it() {
    let folder = tempfile::tempdir().unwrap();
    make_certificates(folder.path());
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let postgres = TcpPostgres::start(&[
        ("server.crt", &read("server.crt")),
        ("server.key", &read("server.key")),
        ("clients.crt", &read("right.crt")),
        ("postgresql.auto.conf", "ssl = on\nssl_ca_file = 'clients.crt'"),
        ("pg_hba.conf", ACCESS),
    ]);
    let (port, password, psql) = (postgres.address.port(), &postgres.password, postgres_program("psql"));
    for role in ["plain", "secure", "certified"] {
        postgres.database().sql(&format!("CREATE ROLE {role} SUPERUSER LOGIN PASSWORD '{password}'"));
    }
    let url = |who: &str, parameters: &str| {
        format!("postgres://{who}:{port}/postgres?hostaddr=127.0.0.1&{parameters}").trim_end_matches('&').to_owned()
    };
    let try_with = |mut command: Command, (who, parameters, variables, _): &Case| {
        command.arg(url(who, parameters)).current_dir(&folder).env_clear();
        command.env("HOME", folder.path()).env("PGPASSWORD", password);
        Ran::from(command.envs(variables.split_whitespace().map(|variable| variable.split_once('=').unwrap())))
    };

    for case in AS_LIBPQ {
        let mut command = Command::new(&psql);
        command.args(["-c", "select", "-d"]);
        let ran = try_with(command, case);
        assert_eq!(ran.status == Some(0), case.3 == CONNECTS, "psql: {case:?} {ran:?}");
    }
    let mismatches = AS_LIBPQ.iter().chain(WITHOUT_PSQL).filter_map(|case| {
        let ran = try_with(sandtable(&["key", "list", "--database-url"]), case);
        let is_right = match case.3 {
            None => ran.status == Some(0),
            Some(complaint) => ran.status == Some(1) && ran.stderr.contains(complaint),
        };
        (!is_right).then(|| format!("{case:?}: {ran:?}\n"))
    });
    assert_eq!(mismatches.collect::<String>(), "");

    // A server's other connections are made in the way that its first one was.
    let url = url("secure@db.test", "sslmode=allow");
    let server = Server::start(&[], &[("DATABASE_URL", &url), ("PGPASSWORD", password)]);
    Game::on(&server).step().unwrap();
}

/// No test can have a certificate from a public authority, so this looks for the best known of them in the program.
#[test]
fn no_public_authority_is_built_in_to_be_trusted_beside_the_root_file() {
    let program = fs::read(env!("CARGO_BIN_EXE_sandtable")).unwrap();
    assert_eq!(memchr::memmem::find(&program, b"ISRG Root X1"), None);
}

#[test]
fn tls_settings_do_not_apply_to_a_unix_socket() {
    let url = Database::shared().url.replace("sslmode=disable", "sslmode=verify-full&sslrootcert=missing.crt");
    run(&["key", "list", "--database-url", &url]).succeeded();
}
