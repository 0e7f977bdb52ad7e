//! A reader of server-sent events.

use std::io::{BufRead, BufReader, Lines};

use serde_json::Value;
use ureq::BodyReader;
use ureq::http::HeaderMap;

use super::Client;

/// Yields each frame's `id` and `data`, until the stream ends or breaks.
pub struct Stream {
    pub status: u16,
    pub headers: HeaderMap,
    pub lines: Lines<BufReader<BodyReader<'static>>>,
}

impl Client {
    #[track_caller]
    pub fn stream(&self, path: &str) -> Stream {
        let stream = self.try_stream(path).unwrap();
        assert_eq!(stream.status, 200);
        stream
    }

    pub fn try_stream(&self, path: &str) -> Result<Stream, ureq::Error> {
        let request = self.agent.get(format!("{}{path}", self.url));
        let request = self.headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        let (head, body) = request.call()?.into_parts();
        let lines = BufReader::new(body.into_reader()).lines();
        Ok(Stream { status: head.status.as_u16(), headers: head.headers, lines })
    }
}

impl Stream {
    /// The data of the next `count` frames.
    pub fn data(&mut self, count: usize) -> Vec<Value> {
        self.take(count).map(|(_, data)| data).collect()
    }
}

impl Iterator for Stream {
    type Item = (u64, Value);

    fn next(&mut self) -> Option<Self::Item> {
        let (mut id, mut data) = (None, None);
        loop {
            let line = self.lines.next()?.ok()?;
            match line.split_once(": ") {
                Some(("id", text)) => id = text.parse().ok(),
                Some(("data", text)) => data = Some(text.to_owned()),
                None if data.is_some() => return Some((id.unwrap(), serde_json::from_str(&data?).unwrap())),
                _ => {}
            }
        }
    }
}
