//! Backups through a real PgBouncer.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use crate::cluster::Cluster;
use crate::support::system::{NOBODY, fails_saying, is_root, succeeds};
use crate::support::{Server, on_url, wait_until};

struct PgBouncer(Child);

impl Drop for PgBouncer {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn a_backup_goes_through_a_session_pooler_and_is_refused_by_name_through_a_transaction_pooler() {
    let cluster = Cluster::start(None);
    Server::on(&format!("postgres://postgres@{}/postgres", cluster.address()), &[]).stop();
    // Below the ports of clusters, and those that the system hands out.
    let port = (cluster.port - 10_000..20_000).find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap();
    let target = format!("host=127.0.0.1 port={} user=postgres", cluster.port);
    let settings = format!(
        "[databases]\n\
         by_session = {target} dbname=postgres pool_mode=session\n\
         by_transaction = {target} dbname=postgres pool_mode=transaction\n\
         [pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
    );
    fs::write(cluster.dir().join("pgbouncer.ini"), settings).unwrap();
    let mut program = Command::new("pgbouncer");
    if is_root() {
        program.uid(NOBODY).gid(NOBODY);
    }
    let _pooler = PgBouncer(program.arg(cluster.dir().join("pgbouncer.ini")).stderr(Stdio::null()).spawn().unwrap());
    wait_until("PgBouncer listens", || TcpStream::connect(("127.0.0.1", port)).is_ok());

    let (through, dump) =
        (|name| on_url(&format!("postgres://postgres@127.0.0.1:{port}/{name}")), cluster.dir().join("dump"));
    succeeds(through("by_session").arg("backup").arg(&dump));
    for command in ["backup", "restore"] {
        let file = if command == "backup" { dump.with_extension("other") } else { dump.clone() };
        fails_saying(through("by_transaction").arg(command).arg(file), "a pooler in transaction mode");
    }
}
