//! A database of one test's own.

use postgres::NoTls;

use super::Relay;

pub struct Database {
    pub url: String,
}

fn server_url() -> String {
    std::env::var("TEST_DATABASE_URL").expect("run the tests with scripts/test, which starts PostgreSQL")
}

impl Database {
    pub fn create() -> Self {
        let name = format!("ludo_test_{:016x}", rand::random::<u64>());
        let mut admin = postgres::Client::connect(&server_url(), NoTls).unwrap();
        admin.batch_execute(&format!("CREATE DATABASE {name} TEMPLATE template0")).unwrap();
        let url = format!("{}/{name}", server_url().rsplit_once('/').unwrap().0);
        Self { url }
    }

    /// A relay to this database, and the URL that leads through it.
    pub fn behind_relay(&self) -> (Relay, String) {
        let address = self.url.rsplit('@').next().unwrap().split('/').next().unwrap();
        let relay = Relay::to(address);
        let url = self.url.replace(address, &relay.address);
        (relay, url)
    }
}
