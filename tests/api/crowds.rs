//! More spectators than the server has files for, and many who catch up at once.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde_json::{Value, json};

use crate::support::{BINARY, Database, Duel, PATIENCE, Server, bare_command, wait_until};

const FILES: usize = 1024;
const CROWD: usize = 1100;

/// The tests themselves hold a socket for each of the crowd.
fn raise_own_limit() {
    let limit = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: Some(limit.maximum.unwrap_or(10_240)), ..limit }).unwrap();
}

fn with_few_files() -> Server {
    raise_own_limit();
    let mut command = bare_command("sh");
    command.args(["-c", &format!("ulimit -n {FILES} && exec \"$0\""), BINARY]);
    Server::start(command.env("DATABASE_URL", &Database::create().url).env("LUDO_RATE_LIMIT", "off"))
}

fn ask(server: &Server, path: &str) -> TcpStream {
    let mut socket = TcpStream::connect(server.address()).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket.write_all(format!("GET {path} HTTP/1.1\r\nhost: ludo\r\n\r\n").as_bytes()).unwrap();
    socket
}

fn status(mut socket: &TcpStream) -> u16 {
    let mut start = [0; "HTTP/1.1 200".len()];
    socket.read_exact(&mut start).unwrap();
    str::from_utf8(&start[9..]).unwrap().parse().unwrap()
}

/// Each on a new connection.
fn play_a_little(duel: &mut Duel, server: &Server) {
    for _ in 0..5 {
        duel.move_to(server);
        duel.step();
    }
}

#[test]
fn spectators_are_refused_before_players_streams_and_those_before_moves() {
    let server = with_few_files();
    assert!(server.log().contains("the limit of 1024 open files"));
    let (mut duel, stranger) = (Duel::of_guests(&server, json!({})), server.guest());
    let path = duel.path("/stream");
    let crowd: Vec<_> = (0..CROWD).map(|_| ask(&server, &path)).collect();
    let (watching, refused): (Vec<_>, Vec<_>) = crowd.iter().partition(|socket| status(socket) == 200);
    assert!((FILES / 8..FILES / 2).contains(&watching.len()), "{}", watching.len());
    for mut socket in refused {
        let mut reply = String::new();
        socket.read_to_string(&mut reply).unwrap();
        assert!(reply.contains("retry-after: 15") && reply.contains("connection: close"), "{reply}");
        assert!(reply.contains(r#""code":"unavailable""#), "{reply}");
    }
    stranger.get(&path).problem_naming(503, "unavailable", "no room for another stream");

    let mut own = duel.players[0].stream(&path);
    let more = std::iter::repeat_with(|| duel.players[1].try_stream(&path).unwrap());
    let more: Vec<_> = more.take_while(|stream| stream.status == 200).collect();
    assert!(!more.is_empty());
    play_a_little(&mut duel, &server);
    assert_eq!(own.data(duel.events().len()), duel.events());

    drop((crowd, more));
    wait_until("there is room again", || status(&ask(&server, &path)) == 200);
    assert!(!server.log().contains("Too many open files"));
}

#[test]
fn idle_and_silent_connections_make_way_for_moves() {
    let server = with_few_files();
    let mut duel = Duel::of_guests(&server, json!({}));
    let mut stream = server.anonymous().stream(&duel.path("/stream"));
    let idle: Vec<_> = (0..CROWD).map(|_| ask(&server, "/healthz")).collect();
    assert!(idle.iter().all(|socket| status(socket) == 200));
    play_a_little(&mut duel, &server);
    let _silent: Vec<_> = (0..CROWD).map(|_| TcpStream::connect(server.address()).unwrap()).collect();
    play_a_little(&mut duel, &server);
    assert_eq!(stream.data(duel.events().len()), duel.events());
    assert!(!server.log().contains("Too many open files"));
}

#[test]
fn requests_that_withhold_their_bodies_make_way_for_moves() {
    let server = with_few_files();
    let mut duel = Duel::of_guests(&server, json!({}));
    let withholding: Vec<_> = (0..CROWD).map(|_| server.begin_request()).collect();
    play_a_little(&mut duel, &server);
    // One that had been waited for to the end would have got a 400.
    assert!(!matches!((&withholding[0]).read(&mut [0]), Ok(1)));
}

#[test]
fn spectators_who_catch_up_share_their_reads_wherever_they_begin() {
    raise_own_limit();
    let (relay, url) = Database::create().behind_relay();
    let server = Server::on(&url, &[]);
    let rules = json!({"backward": true, "fast_start": "any_roll"});
    let mut duel = Duel::of_guests(&server, json!({"autoplay": "forced", "clock": null, "rules": rules}));
    let version = |game: &Value| game["version"].as_u64().unwrap();
    duel.play_until(|game| version(game) >= 200);
    let path = duel.path("/stream");
    let mut own = duel.players[0].stream(&format!("{path}?after={}", version(&duel.game)));

    relay.delay(Duration::from_millis(20));
    let ask_after = |after: u64| (after, ask(&server, &format!("{path}?after={after}")));
    let crowd: Vec<_> = (0..400).map(|spectator| ask_after(spectator % 150)).collect();
    duel.step();
    let latest = version(&duel.game);
    assert!(own.any(|(id, _)| id == latest));
    for (after, socket) in &crowd {
        let lines = BufReader::new(socket).lines().map(Result::unwrap);
        let ids = lines.filter_map(|line| line.strip_prefix("id: ")?.parse::<u64>().ok());
        assert!(ids.take((latest - after) as usize).eq(after + 1..=latest));
    }
    relay.delay(Duration::ZERO);

    // A backend reports its counts when it ends. Each read of a log looks into `packed_logs` once.
    let mut sql = server.sql();
    server.kill();
    let mut number = |query: &str| sql.query_one(query, &[]).unwrap().get::<_, i64>(0);
    let backends = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()";
    wait_until("the server's backends have ended", || number(backends) == 1);
    let reads = number("SELECT seq_scan + idx_scan FROM pg_stat_user_tables WHERE relname = 'packed_logs'");
    assert!((3..30).contains(&reads), "{reads}");
}

#[test]
fn a_private_match_stays_private_while_its_players_stream_it() {
    let server = Server::fresh();
    let (host, _amna) = (server.guest(), server.register("amna"));
    let duel = Duel::between(vec![host], json!({"visibility": "private", "invite": ["amna"]}));
    let mut stream = duel.players[0].stream(&duel.path("/stream"));
    assert_eq!(stream.data(1)[0]["type"], "created");
    for outsider in [server.anonymous(), server.guest()] {
        assert_eq!(outsider.try_stream(&duel.path("/stream")).unwrap().status, 404);
    }
}
