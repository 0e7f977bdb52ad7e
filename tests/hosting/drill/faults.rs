//! What can befall a site.

use std::thread::sleep;
use std::time::{Duration, Instant};

use postgres::NoTls;
use rand::RngExt;

use super::Rng;
use super::site::{Node, Site};
use crate::support::{Relay, wait_until};

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    KillServer,
    KillBothServers,
    StopDatabase,
    CutDatabaseConnections,
    /// Statements are committed, and the server never hears of it.
    LoseDatabaseReplies,
    /// Commands are carried out, and the client never hears of it.
    LoseServerReplies,
    /// The standby is cut off. Later the primary is lost, and the standby promoted.
    FailOver,
    FullDisk,
    /// Others take every connection to the database but the heartbeats'.
    ExhaustConnections,
    ExhaustFiles,
    DistantDatabase,
}

impl Fault {
    /// The brief faults come twice as often as those that outlast a turn.
    pub fn in_turn() -> impl Iterator<Item = Self> {
        let brief = [
            Self::KillServer,
            Self::KillBothServers,
            Self::StopDatabase,
            Self::CutDatabaseConnections,
            Self::LoseDatabaseReplies,
            Self::LoseServerReplies,
        ];
        let long =
            [Self::FailOver, Self::FullDisk, Self::ExhaustConnections, Self::ExhaustFiles, Self::DistantDatabase];
        brief.into_iter().chain(long).chain(brief).cycle()
    }
}

impl Site {
    /// The long faults go on for `long`.
    pub fn suffer(&mut self, fault: Fault, long: Duration, rng: &mut Rng) {
        let (node, brief) = (&mut self.nodes[rng.random_range(0..2)], Duration::from_millis(rng.random_range(50..400)));
        let lose_replies = |relay: &Relay| {
            relay.lose_replies();
            sleep(brief);
            relay.cut();
        };
        match fault {
            Fault::KillServer => {
                node.kill();
                sleep(brief);
                node.start();
            }
            Fault::KillBothServers => {
                self.nodes.iter_mut().for_each(Node::kill);
                self.nodes.iter_mut().for_each(Node::start);
            }
            Fault::StopDatabase => {
                assert!(self.database.primary().stop_at_once());
                sleep(brief);
                assert!(self.database.primary().try_launch());
            }
            Fault::CutDatabaseConnections => node.back.cut(),
            Fault::LoseDatabaseReplies => lose_replies(&node.back),
            Fault::LoseServerReplies => lose_replies(&node.front),
            Fault::FailOver => self.fail_over(long),
            Fault::FullDisk => self.fill_disk(long),
            Fault::ExhaustConnections => self.exhaust_connections(long),
            Fault::ExhaustFiles => self.exhaust_files(long),
            Fault::DistantDatabase => {
                self.nodes.iter().for_each(|node| node.back.delay(Duration::from_millis(20)));
                sleep(long);
                self.nodes.iter().for_each(|node| node.back.delay(Duration::ZERO));
            }
        }
    }

    fn is_ready(&self) -> [bool; 2] {
        self.nodes.each_ref().map(|node| node.server().anonymous().get("/readyz").status == 200)
    }

    fn stay_unready_for(&self, long: Duration) {
        let began = Instant::now();
        wait_until("neither server is ready", || self.is_ready() == [false; 2]);
        sleep(long.saturating_sub(began.elapsed()));
        assert_eq!(self.is_ready(), [false; 2]);
    }

    fn fail_over(&mut self, long: Duration) {
        self.database.cut_off_standby();
        self.stay_unready_for(long);
        self.database.fail_over();
        self.nodes.iter().for_each(|node| node.back.point_at(&self.database.primary().address()));
    }

    fn fill_disk(&self, long: Duration) {
        let Some(disk) = self.database.disk() else {
            return eprintln!("NOT DRILLED: a full disk, which needs the right to mount a tmpfs");
        };
        disk.fill();
        self.stay_unready_for(long);
        disk.clear();
    }

    fn exhaust_connections(&self, long: Duration) {
        let (primary, mut taken) = (self.database.primary(), Vec::new());
        let (mut admin, url) = (primary.admin(), format!("postgres://postgres@{}", primary.address()));
        let evict = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity \
            WHERE application_name = 'ludo-server' AND query NOT LIKE 'UPDATE heartbeat%'";
        let mut take_all = || {
            taken.extend(std::iter::from_fn(|| postgres::Client::connect(&url, NoTls).ok()));
            // A server that is let in again must not win the place that it has just left.
            self.nodes.iter().for_each(|node| node.back.refuse_new_connections());
            let evicted = admin.execute(evict, &[]).unwrap();
            taken.extend(std::iter::from_fn(|| postgres::Client::connect(&url, NoTls).ok()));
            self.nodes.iter().for_each(|node| node.back.open());
            evicted
        };
        wait_until("no request has a connection", || take_all() == 0);
        self.stay_unready_for(long);
    }

    #[cfg(target_os = "linux")]
    fn exhaust_files(&self, long: Duration) {
        use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};
        let maximum = getrlimit(Resource::Nofile).maximum;
        for (current, lasts) in [(Some(3), long), (maximum, Duration::ZERO)] {
            for node in &self.nodes {
                let pid = Pid::from_raw(node.server().pid().try_into().unwrap());
                prlimit(pid, Resource::Nofile, Rlimit { current, maximum }).unwrap();
                node.front.cut();
            }
            sleep(lasts);
        }
    }

    #[cfg(not(target_os = "linux"))]
    fn exhaust_files(&self, _long: Duration) {
        eprintln!("NOT DRILLED: exhausted files, which needs Linux's prlimit");
    }
}
