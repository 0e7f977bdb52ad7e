//! Puts a delay between the server and its database.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::postgres::Database;

/// The same database, a round trip of this length away.
pub fn to(database: Database, round_trip: Duration) -> Result<Database> {
    if round_trip.is_zero() {
        return Ok(database);
    }
    let address = database.url.rsplit('@').next().and_then(|rest| rest.split('/').next());
    let address = address.context("the database's URL has no address")?.to_owned();
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let url = database.url.replace(&address, &listener.local_addr()?.to_string());
    thread::spawn(move || listener.incoming().try_for_each(|near| link(near?, &address, round_trip / 2)));
    Ok(Database { url, ..database })
}

fn link(near: TcpStream, address: &str, delay: Duration) -> io::Result<()> {
    let far = TcpStream::connect(address)?;
    for (from, to) in [(near.try_clone()?, far.try_clone()?), (far, near)] {
        thread::spawn(move || forward(from, to, delay));
    }
    Ok(())
}

fn forward(mut from: TcpStream, mut to: TcpStream, delay: Duration) -> io::Result<()> {
    to.set_nodelay(true)?;
    let mut buffer = vec![0; 1 << 18];
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        thread::sleep(delay);
        to.write_all(&buffer[..length])?;
    }
    to.shutdown(Shutdown::Both)
}
