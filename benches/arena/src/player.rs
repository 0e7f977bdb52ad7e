//! The `strong` of this build, and that of another, which answers through a pipe.

use std::{
    io::{BufRead, BufReader, Write, stdin},
    path::Path,
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::{
    bots::{self, Level},
    engine::{Move, Position, Rules},
};

pub trait Player {
    fn choose(&mut self, position: &Position, moves: &[Move]) -> Result<Move>;
}

pub struct Strong(pub Rules);

impl Player for Strong {
    fn choose(&mut self, position: &Position, moves: &[Move]) -> Result<Move> {
        bots::choose_among(Level::Strong, &self.0, position, moves, &mut rand::rng()).context("no move is legal")
    }
}

/// Sends the rules as a line of JSON, and then each position. The answer is an index into the legal moves.
pub struct Remote {
    program: Child,
    questions: ChildStdin,
    answers: BufReader<ChildStdout>,
}

impl Remote {
    pub fn start(path: &Path, rules: &Value) -> Result<Self> {
        let started = Command::new(path).arg("answer").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut program = started.with_context(|| format!("cannot run --released {}", path.display()))?;
        let (mut questions, answers) = program.stdin.take().zip(program.stdout.take()).context("no pipes")?;
        writeln!(questions, "{rules}")?;
        Ok(Self { program, questions, answers: BufReader::new(answers) })
    }
}

impl Player for Remote {
    fn choose(&mut self, position: &Position, moves: &[Move]) -> Result<Move> {
        self.questions.write_all((serde_json::to_string(&position.snapshot())? + "\n").as_bytes())?;
        let mut answer = String::new();
        self.answers.read_line(&mut answer)?;
        moves.get(answer.trim().parse::<usize>()?).copied().context("the other build knows other moves")
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        let _ = self.program.kill().and_then(|()| self.program.wait());
    }
}

/// The other end of a [`Remote`].
pub fn answer() -> Result<()> {
    let mut lines = stdin().lines();
    let rules = Rules::from_json(&serde_json::from_str(&lines.next().context("no rules were sent")??)?)?;
    for line in lines {
        let position = Position::restore(&serde_json::from_str(&line?)?)?;
        let moves = position.legal_moves(&rules);
        let chosen = Strong(rules).choose(&position, &moves)?;
        println!("{}", moves.iter().position(|&mv| mv == chosen).context("the move is not legal")?);
    }
    Ok(())
}
