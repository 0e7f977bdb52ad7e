//! Readers who never read, while their match goes on. What they cost must not grow with what they have missed.

use std::fs;

use anyhow::{Context, Result, ensure};
use socket2::{Domain, Socket, Type};

use super::reader::Reader;
use super::{memory_at_rest, open_streams};
use crate::http::Connection;
use crate::postgres::Database;
use crate::report::{columns, verdict};
use crate::server::Server;
use crate::table::{ENDLESS, Table};

/// Of the bytes that a reader misses in the second half. A server that kept them would grow by all of them.
const MOST_GROWTH: f64 = 0.05;

pub fn report(readers: usize, backlog: usize) -> Result<()> {
    // A new server has no freed memory in which growth could hide.
    let server = Server::on(&Database::create("stalled")?)?;
    let mut table = Table::open(&server, ENDLESS)?;
    let mut attentive = Reader::open(server.connect()?, &table.game, None)?;
    let before = memory_at_rest(&server)?.now;
    let open = |_| Reader::open(narrow_connection(&server)?, &table.game, None);
    let mut stalled = (0..readers).map(open).collect::<Result<Vec<_>>>()?;

    eprintln!("playing {backlog} events to {readers} readers who do not read");
    let mut play_to = |version| -> Result<_> {
        while table.game.version < version {
            table.play_to(table.game.version + 1)?;
            attentive.catch_up(&table.game)?;
        }
        Ok((version, attentive.bytes as f64, (memory_at_rest(&server)?.now - before) / readers as f64))
    };
    let (half, whole) = (play_to(backlog / 2)?, play_to(backlog)?);
    let in_kernel = unsent_bytes(&server)? / readers as f64;
    ensure!(in_kernel < half.1, "the kernel took {in_kernel:.0} bytes a reader off the server: raise --backlog");
    ensure!(open_streams(&server)? == readers + 1, "the server has cut off stalled readers: lower --backlog");
    stalled[0].catch_up(&table.game)?;

    columns(&[&format!("{readers} readers who never read"), "Unread, kB each", "Server memory, kB each", "Target", ""]);
    let figures = |(events, unread, memory): (usize, f64, f64)| {
        format!("| {events} events behind | {:.0} | {:.1} |", unread / 1e3, memory / 1e3)
    };
    let most = half.2 + MOST_GROWTH * (whole.1 - half.1);
    println!("{} | |", figures(half));
    println!("{} under {:.1} | {} |", figures(whole), most / 1e3, verdict(whole.2 < most));
    println!(
        "\nThe target allows growth by {}% of what more goes unread. The kernel holds another {:.0} kB for each. \
         A reader who then woke up got every event.",
        MOST_GROWTH * 100.0,
        in_kernel / 1e3
    );
    Ok(())
}

/// Loopback's own buffers would take megabytes, and the server would never have to wait.
fn narrow_connection(server: &Server) -> Result<Connection> {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None)?;
    socket.set_recv_buffer_size(4096)?;
    socket.set_tcp_mss(1000)?;
    socket.connect(&server.address.into())?;
    Connection::over(socket.into())
}

/// What the server has written to its sockets and their readers have not taken.
fn unsent_bytes(server: &Server) -> Result<f64> {
    let port = format!(":{:04X}", server.address.port());
    let mut bytes = 0;
    for line in fs::read_to_string("/proc/net/tcp")?.lines() {
        if let [_, local, _, _, queues, ..] = line.split_whitespace().collect::<Vec<_>>()[..]
            && local.ends_with(&port)
        {
            bytes += u64::from_str_radix(queues.split_once(':').context("unknown format in /proc")?.0, 16)?;
        }
    }
    Ok(bytes as f64)
}
