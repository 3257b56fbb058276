//! A real nginx, with one of the sites in `deploy/`.

use std::fs;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::{Child, Command};

use tempfile::TempDir;

use super::wait_for;

const SNIPPET: &str = include_str!("../../deploy/nginx-proxy.conf");
/// What a system's own configuration would put around a site, with every file in the test's folder.
const MAIN: &str = "daemon off; master_process off; pid pid; error_log stderr; events {}
    http {
        client_body_temp_path body; proxy_temp_path proxy;
        fastcgi_temp_path unused; uwsgi_temp_path unused; scgi_temp_path unused;
        access_log off; include site.conf;
    }";

pub(crate) struct Nginx {
    process: Child,
    _folder: TempDir,
}

pub(crate) fn free_address() -> SocketAddr {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap()
}

impl Nginx {
    /// Makes the changes to the site's text, and waits until it listens at `address`.
    pub(crate) fn start(site: &str, changes: &[(&str, String)], address: SocketAddr) -> Self {
        let site = changes.iter().fold(site.to_owned(), |site, (old, new)| {
            assert!(site.contains(old), "no {old} in the configuration");
            site.replace(old, new)
        });
        let folder = TempDir::with_prefix("sandtable-test-").unwrap();
        fs::create_dir(folder.path().join("snippets")).unwrap();
        for (name, text) in [("main.conf", MAIN), ("site.conf", &site), ("snippets/sandtable.conf", SNIPPET)] {
            fs::write(folder.path().join(name), text).unwrap();
        }

        let start = |program| Command::new(program).arg("-p").arg(folder.path()).args(["-c", "main.conf"]).spawn();
        let process = start("nginx").or_else(|_| start("/usr/sbin/nginx")).expect("this test needs nginx");
        let mut nginx = Self { process, _folder: folder };
        wait_for("nginx", || {
            assert_eq!(nginx.process.try_wait().unwrap(), None, "nginx did not start");
            TcpStream::connect(address).ok()
        });
        nginx
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}
