//! Two servers on one replicated PostgreSQL, with a relay on either side of each server.

use crate::replicated::Replicated;
use crate::support::{Client, Relay, Server};

pub struct Node {
    server: Option<Server>,
    pub front: Relay,
    pub back: Relay,
}

pub struct Site {
    pub nodes: [Node; 2],
    pub database: Replicated,
}

fn server_on(database: &str) -> Server {
    Server::on(&format!("postgres://postgres@{database}/postgres"), &[("LUDO_LOG", "warn")])
}

impl Node {
    pub fn server(&self) -> &Server {
        self.server.as_ref().unwrap()
    }

    pub fn kill(&mut self) {
        let server = self.server.take().unwrap();
        // The port that it frees may go to another test.
        self.front.point_at("");
        server.kill();
    }

    pub fn start(&mut self) {
        self.front.point_at(self.server.insert(server_on(&self.back.address)).address());
    }
}

impl Site {
    pub fn start() -> Self {
        let database = Replicated::start();
        let node = |_| Node { server: None, front: Relay::to(""), back: Relay::to(&database.primary().address()) };
        let mut nodes: [Node; 2] = std::array::from_fn(node);
        nodes.iter_mut().for_each(Node::start);
        Self { nodes, database }
    }

    pub fn doors(&self) -> [Client; 2] {
        self.nodes.each_ref().map(|node| Client::new(&format!("http://{}", node.front.address)))
    }

    /// A server that no fault has touched.
    pub fn calm_server(&self) -> Server {
        server_on(&self.database.primary().address())
    }
}
