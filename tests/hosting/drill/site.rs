//! Two servers on one PostgreSQL, with a relay on either side of each, and what can befall them.

use std::thread::sleep;
use std::time::Duration;

use rand::RngExt;

use super::Rng;
use crate::cluster::Cluster;
use crate::support::{Client, Relay, Server};

#[derive(Clone, Copy)]
pub enum Fault {
    KillServer,
    KillBothServers,
    StopDatabase,
    CutDatabaseConnections,
    /// Statements are committed, and the server never hears of it.
    LoseDatabaseReplies,
    /// Commands are carried out, and the client never hears of it.
    LoseServerReplies,
}

impl Fault {
    pub const ALL: [Self; 6] = [
        Self::KillServer,
        Self::KillBothServers,
        Self::StopDatabase,
        Self::CutDatabaseConnections,
        Self::LoseDatabaseReplies,
        Self::LoseServerReplies,
    ];
}

struct Node {
    server: Option<Server>,
    front: Relay,
    back: Relay,
}

pub struct Site {
    nodes: [Node; 2],
    cluster: Cluster,
}

fn server_on(database: &str) -> Server {
    Server::on(&format!("postgres://postgres@{database}/postgres"), &[("LUDO_LOG", "warn")])
}

impl Node {
    fn kill(&mut self) {
        let server = self.server.take().unwrap();
        // The port that it frees may go to another test.
        self.front.point_at("");
        server.kill();
    }

    fn start(&mut self) {
        self.front.point_at(self.server.insert(server_on(&self.back.address)).address());
    }
}

impl Site {
    pub fn start() -> Self {
        let cluster = Cluster::start(None);
        let node = |_| Node { server: None, front: Relay::to(""), back: Relay::to(&cluster.address()) };
        let mut nodes: [Node; 2] = std::array::from_fn(node);
        nodes.iter_mut().for_each(Node::start);
        Self { nodes, cluster }
    }

    pub fn doors(&self) -> [Client; 2] {
        self.nodes.each_ref().map(|node| Client::new(&format!("http://{}", node.front.address)))
    }

    /// A server that no fault has touched.
    pub fn calm_server(&self) -> Server {
        server_on(&self.cluster.address())
    }

    pub fn suffer(&mut self, fault: Fault, rng: &mut Rng) {
        let (node, lasts) = (&mut self.nodes[rng.random_range(0..2)], Duration::from_millis(rng.random_range(50..400)));
        let lose_replies = |relay: &Relay| {
            relay.lose_replies();
            sleep(lasts);
            relay.cut();
        };
        match fault {
            Fault::KillServer => {
                node.kill();
                sleep(lasts);
                node.start();
            }
            Fault::KillBothServers => {
                self.nodes.iter_mut().for_each(Node::kill);
                self.nodes.iter_mut().for_each(Node::start);
            }
            Fault::StopDatabase => {
                assert!(self.cluster.stop_at_once());
                sleep(lasts);
                assert!(self.cluster.try_launch());
            }
            Fault::CutDatabaseConnections => node.back.cut(),
            Fault::LoseDatabaseReplies => lose_replies(&node.back),
            Fault::LoseServerReplies => lose_replies(&node.front),
        }
    }
}
