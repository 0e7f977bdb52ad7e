//! The drawing plan of a board, as apps receive it.

use serde::Serialize;
use utoipa::ToSchema;

/// Where to draw everything on a board.
///
/// Lengths are in squares: a square is 1 wide. `x` grows to the right and `y` downward from the top left corner of
/// the canvas. A token of a seat stands at `arms[arm].positions[position]`, or, while its position is 0, at
/// `arms[arm].yard.spots[token]`.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct BoardLayout {
    /// The board's name, as in the rules.
    #[schema(example = "cross")]
    pub board: &'static str,
    /// The width of the canvas.
    #[schema(example = 16.0)]
    pub width: f64,
    /// The height of the canvas.
    #[schema(example = 16.0)]
    pub height: f64,
    /// How this board's squares are traditionally drawn.
    pub square_shape: SquareShape,
    /// The corners of a polygon that holds everything else.
    pub outline: Vec<Point>,
    /// The last position of a route that is on the track. Those after it belong to one arm alone.
    #[schema(example = 51)]
    pub gate: u8,
    /// The shared squares, clockwise from the start square of arm 0.
    pub track: Vec<Square>,
    /// The arms, clockwise from the bottom.
    pub arms: Vec<Arm>,
    /// Every mark that some rule set puts on the track.
    pub marks: Vec<Mark>,
}

/// The shape of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SquareShape {
    /// Tiles that touch.
    Square,
    /// Discs joined by a line.
    Circle,
}

/// A point on the canvas.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = BoardPoint)]
pub(crate) struct Point {
    /// Squares from the left edge.
    #[schema(example = 7.0)]
    pub x: f64,
    /// Squares from the top edge.
    #[schema(example = 14.0)]
    pub y: f64,
}

/// The centre of a square, and how it is turned.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = BoardSquare)]
pub(crate) struct Square {
    /// Squares from the left edge.
    #[schema(example = 7.0)]
    pub x: f64,
    /// Squares from the top edge.
    #[schema(example = 14.0)]
    pub y: f64,
    /// Degrees clockwise. An arrow that points up, turned by this much, points along the arm to the middle.
    #[schema(example = 0)]
    pub angle: u16,
}

/// One colour's part of the board.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = BoardArm)]
pub(crate) struct Arm {
    /// Its number, which a seat names as its `arm`.
    pub arm: u8,
    /// The name of its colour.
    #[schema(example = "red")]
    pub color: &'static str,
    /// A suggested shade of that colour.
    #[schema(example = "#e5383b")]
    pub fill: &'static str,
    /// Where its tokens wait.
    pub yard: Yard,
    /// The point of every position of its route, by position. Item 0 is the centre of the yard.
    pub positions: Vec<Square>,
    /// The corners of the area around the last position, which holds any number of tokens. Null on slots boards.
    #[schema(required)]
    pub finish: Option<Vec<Point>>,
}

/// Where the tokens of an arm wait: a disc with four spots.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = BoardYard)]
pub(crate) struct Yard {
    /// The centre of the disc.
    pub center: Point,
    /// The radius of the disc.
    #[schema(example = 2.2)]
    pub radius: f64,
    /// The place of each token, by token number.
    pub spots: Vec<Point>,
    /// The corners of the coloured field around the disc. Null on slots boards.
    #[schema(required)]
    pub field: Option<Vec<Point>>,
}

/// A sign on a track square.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = BoardMark)]
pub(crate) struct Mark {
    /// What to draw.
    pub kind: MarkKind,
    /// Its square, as an index into `track`.
    pub square: u8,
    /// The arm whose stretch of the track holds it.
    pub arm: u8,
    /// The rules under which it is on the board. Null: always.
    #[schema(required)]
    pub when: Option<Condition>,
}

/// The kinds of mark. Skip any that you do not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum MarkKind {
    /// The start square of an arm, drawn in its colour.
    Start,
    /// A safe square, drawn as a star.
    SafeStar,
    /// A safe square, drawn as a globe.
    Globe,
    /// A star from which a token jumps to the next.
    JumpStar,
}

/// Holds when `rules[option]` is one of `values`.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[schema(as = MarkCondition)]
pub(crate) struct Condition {
    /// The name of a rule option.
    #[schema(example = "safe_squares")]
    pub option: &'static str,
    /// The values of that option that put the mark on the board.
    #[schema(value_type = Vec<String>, example = json!(["stars", "stars_and_starts"]))]
    pub values: &'static [&'static str],
}

impl Square {
    pub(super) fn center(self) -> Point {
        Point { x: self.x, y: self.y }
    }
}
