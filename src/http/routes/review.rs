//! The review of a finished match.

use actix_web::{HttpRequest, get, web};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::replay_cache::{JSON, Part, Revalidation, serve};
use crate::bots::{self, WEIGHTS_VERSION};
use crate::engine::Position;
use crate::game::{self, Log, MatchId, Status};
use crate::http::App;
use crate::http::extract::Viewer;
use crate::http::problem::{Code, Problem};
use crate::http::wire::Reply;
use crate::public::{By, Move};

/// By the strong bot's evaluation, which a later release may improve.
#[derive(Serialize, ToSchema)]
struct Review {
    id: Uuid,
    /// Names that evaluation. Keep it with a review that you store: one with a higher number judges better.
    #[schema(examples(2))]
    weights_version: u16,
    /// At the start, and after each roll, move and resignation.
    chances: Vec<Chances>,
    seats: Vec<SeatReview>,
    /// The few events that changed `chances` most, in order of `seq`.
    turning_points: Vec<TurningPoint>,
}

#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"seq": 212, "seat": 1, "change": 0.21})))]
struct TurningPoint {
    /// A roll's chances count on its best moves, so a capture mostly shows at the roll that allowed it.
    seq: u32,
    /// The seat whose chance changed most. Of equals, the one that acted.
    seat: u8,
    /// Its chance after the event, less that before.
    change: f32,
}

#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"seq": 17, "chances": [0.58, 0.42]})))]
struct Chances {
    seq: u32,
    /// Each seat's chance of first place. With `teams`, both partners have their side's.
    chances: Vec<f32>,
}

#[derive(Serialize, ToSchema)]
struct SeatReview {
    /// Who rolled and chose, be it with a partner's tokens.
    seat: u8,
    /// The winning chance that its own rolls gave it, over what average rolls would have.
    luck: f32,
    /// The winning chance that its moves gave up.
    lost: f32,
    /// Up to three, the worst first.
    worst_moves: Vec<Mistake>,
}

#[derive(Serialize, ToSchema)]
struct Mistake {
    seq: u32,
    by: By,
    played: Move,
    /// The best move that could not have led to the board on which the player's turn ended.
    better: Move,
    /// The winning chance between the two, as an analysis gives them.
    loss: f32,
}

fn review(game: &game::Match, log: &Log) -> Result<Review, Problem> {
    let (start_seq, first) = log.start().ok_or_else(|| Problem::internal("a finished match has no start"))?;
    let start = Position::start(game.rules(), game.state.seats.len() as u8, first).map_err(Problem::internal)?;
    let (seqs, actions): (Vec<_>, Vec<_>) = log.actions().unzip();
    let review = bots::review(game.rules(), &start, &actions).map_err(Problem::internal)?;

    let by = |seq| log.events().find(|&(at, _)| at == seq).and_then(|(_, event)| event.by());
    let mistake = |mistake: &bots::Mistake| {
        Some(Mistake {
            seq: seqs[mistake.action],
            by: by(seqs[mistake.action])?.into(),
            played: (&mistake.played).into(),
            better: (&mistake.better).into(),
            loss: mistake.loss,
        })
    };
    let turning_point =
        |point: &bots::TurningPoint| TurningPoint { seq: seqs[point.action], seat: point.seat, change: point.change };
    let seat = |(seat, of): (u8, &bots::SeatReview)| SeatReview {
        seat,
        luck: of.luck,
        lost: of.lost,
        worst_moves: of.worst.iter().filter_map(mistake).collect(),
    };
    let moments = std::iter::once(&start_seq).chain(&seqs).zip(&review.chances);
    Ok(Review {
        id: game.id.0,
        weights_version: WEIGHTS_VERSION,
        chances: moments.map(|(&seq, chances)| Chances { seq, chances: chances.to_vec() }).collect(),
        seats: (0..).zip(&review.seats).map(seat).collect(),
        turning_points: review.turning_points.iter().map(turning_point).collect(),
    })
}

/// Get the review of a finished match
#[utoipa::path(tag = "replays", security((), ("bearer" = [])), params(Revalidation),
    responses(
        (status = 200, description = "Winning chances over time, luck, worst moves and turning points", body = Review,
            headers(("ETag" = String, description = "Unless the match is private"))),
        (status = 304, description = "Nothing has changed")),
    extensions(("x-errors" = json!([Code::WrongPhase]))))]
#[get("/v1/replays/{id}/review")]
pub(super) async fn get_review(app: web::Data<App>, request: HttpRequest, viewer: Viewer, id: MatchId) -> Reply {
    let loaded = app.referee.load(id, viewer.0).await?;
    if loaded.game.state.status != Status::Finished {
        return Err(Code::WrongPhase.because("only a finished match has a review"));
    }
    let lane = Some(app.reviewing.clone());
    let part = Part { name: "review", content_type: JSON, seq: None, shows: WEIGHTS_VERSION, lane };
    serve(&app, &request, loaded, part, |loaded, log| Ok(serde_json::to_vec(&review(&loaded.game, log)?)?)).await
}
