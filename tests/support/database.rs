//! A database of one test's own.

use postgres::NoTls;

pub struct Database {
    pub name: String,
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
        Self { name, url }
    }

    pub fn connect(&self) -> postgres::Client {
        postgres::Client::connect(&self.url, NoTls).unwrap()
    }
}
