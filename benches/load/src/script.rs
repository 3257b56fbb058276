//! A cheap player of Houter Junction. Troops make for the nearest enemy, and fire or charge. The cargo is loaded and run.

use serde::Serialize;

use crate::view::{Kind, Morale, Piece, PlayerView, Shape, Side};

/// Each brigade that the Confederates deploy, where to, and its number of pieces.
const DEPLOYMENT: [(&str, (f32, f32), usize); 2] = [("pruitt", (30.0, 24.0), 7), ("marchand", (54.0, 22.0), 5)];
/// Each Union brigade, its entry point, and its number of pieces.
const ENTRY: [(&str, &str, usize); 6] = [
    ("harlan", "a", 4),
    ("voss", "a", 4),
    ("whitcomb", "b", 6),
    ("keane", "b", 4),
    ("oakes", "c", 4),
    ("sayre", "c", 4),
];
/// Each regiment that starts at the depot, and what it loads.
const LOADERS: [(&str, &str); 3] = [("4-va", "train"), ("27-va", "train"), ("houter-guards", "wagon-1")];

const TRAIN_LEAVES: u32 = 6;
/// Late, because the game ends when the last vehicle has gone.
const CONVOY_LEAVES: u32 = 13;

// In inches, between centres.
const STAND_OFF: f32 = 3.0;
const RIFLE_RANGE: f32 = 5.0;
const CHARGE_RANGE: f32 = 8.0;
const FORMING_RANGE: f32 = 14.0;
const GUN_RANGE: f32 = 16.0;

#[derive(Serialize)]
pub(crate) struct Order<'a> {
    #[serde(flatten)]
    subject: Subject<'a>,
    #[serde(flatten)]
    action: Action<'a>,
    /// How many pieces it is for.
    #[serde(skip)]
    pub(crate) pieces: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Subject<'a> {
    Piece(&'a str),
    Formation(&'a str),
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Action<'a> {
    Deploy { to: Destination },
    Enter { at: &'a str },
    Hold,
    Fire,
    Move(Move),
    Charge { target: &'a str },
    Load { onto: &'a str },
}

#[derive(Default, Serialize)]
struct Move {
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<Destination>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shape: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<u16>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Destination {
    Point { x: f32, y: f32 },
    Place(&'static str),
}

/// A unit's nearest enemy.
struct Enemy<'a> {
    id: &'a str,
    range: f32,
    bearing: u16,
    /// The point just short of it.
    approach: Destination,
}

/// Orders for `wanted` pieces, or all that the side has. The rest carry on with earlier moves, or hold and fire.
pub(crate) fn orders(view: &PlayerView, side: Side, wanted: usize) -> Vec<Order<'_>> {
    if view.turn == 0 {
        return setting_up(side);
    }
    let mut ours: Vec<_> = view.able(side).collect();
    // So that every piece gets its share of orders.
    let first = (view.turn as usize * wanted).checked_rem(ours.len()).unwrap_or(0);
    ours.rotate_left(first);
    ours.sort_by_cached_key(|(id, piece)| (errand(view, id, piece).is_none(), !piece.is_troops(), piece.is_marching()));
    let order = |(id, piece)| {
        let action = errand(view, id, piece).or_else(|| fight(view, piece)).unwrap_or(Action::Hold);
        Order { subject: Subject::Piece(id), action, pieces: 1 }
    };
    ours.into_iter().take(wanted).map(order).collect()
}

fn setting_up(side: Side) -> Vec<Order<'static>> {
    let order = |id, action, pieces| Order { subject: Subject::Formation(id), action, pieces };
    let deploy = |(id, (x, y), pieces)| order(id, Action::Deploy { to: Destination::Point { x, y } }, pieces);
    match side {
        Side::Confederate => DEPLOYMENT.map(deploy).into(),
        Side::Union => ENTRY.map(|(id, at, pieces)| order(id, Action::Enter { at }, pieces)).into(),
    }
}

/// What the cargo needs of a piece this turn.
fn errand(view: &PlayerView, id: &str, piece: &Piece) -> Option<Action<'static>> {
    match piece.kind {
        Kind::Infantry if view.turn < TRAIN_LEAVES && piece.stands == Some(4) => {
            let (_, onto) = LOADERS.into_iter().find(|(loader, _)| *loader == id)?;
            view.pieces.get(onto)?.takes_orders().then_some(Action::Load { onto })
        }
        Kind::Train if view.turn == TRAIN_LEAVES || piece.speed > Some(0.0) => Some(Action::Move(Move::default())),
        Kind::Wagon | Kind::Mules if view.turn == CONVOY_LEAVES && piece.horses != Some(0) => Some(go_to("east-road")),
        _ => None,
    }
}

fn fight<'a>(view: &'a PlayerView, piece: &Piece) -> Option<Action<'a>> {
    if !piece.is_troops() {
        return None;
    }
    let Enemy { id, range, bearing, approach } = nearest_enemy(view, piece)?;
    let facing = Some(bearing);
    let can_charge = range < CHARGE_RANGE && piece.morale == Some(Morale::GoodOrder);
    Some(match (piece.kind, piece.shape) {
        (Kind::Gun, Some(Shape::Limbered)) if range > GUN_RANGE && piece.horses != Some(0) => go_to("cornfield"),
        (Kind::Gun, Some(Shape::Limbered)) => Action::Move(Move { to: None, shape: Some("unlimbered"), facing }),
        (Kind::Gun, _) => piece.has_rounds().then_some(Action::Fire)?,
        (Kind::Infantry, Some(Shape::Column)) if range < FORMING_RANGE => {
            Action::Move(Move { to: Some(approach), shape: Some("line"), facing })
        }
        (Kind::Cavalry, _) if can_charge => Action::Charge { target: id },
        (Kind::Infantry, _) if can_charge && view.turn.is_multiple_of(3) => Action::Charge { target: id },
        (Kind::Infantry, _) if range < RIFLE_RANGE => Action::Fire,
        _ => Action::Move(Move { to: Some(approach), shape: None, facing }),
    })
}

fn go_to(place: &'static str) -> Action<'static> {
    Action::Move(Move { to: Some(Destination::Place(place)), ..Move::default() })
}

fn nearest_enemy<'a>(view: &'a PlayerView, piece: &Piece) -> Option<Enemy<'a>> {
    let (x, y) = piece.centre()?;
    let enemies = view.pieces.iter().filter(|(_, other)| other.side != piece.side && other.is_troops());
    let offsets = enemies.filter_map(|(id, other)| other.centre().map(|(to_x, to_y)| (id, to_x - x, to_y - y)));
    let (id, east, south) = offsets.min_by_key(|(_, east, south)| (east * east + south * south) as u32)?;
    let range = east.hypot(south);
    let share = (1.0 - STAND_OFF / range).max(0.0);
    let tenths = |inches: f32| (inches * 10.0).round() / 10.0;
    let approach = Destination::Point { x: tenths(x + east * share), y: tenths(y + south * share) };
    Some(Enemy { id, range, bearing: (east.atan2(-south).to_degrees() + 360.0) as u16 % 360, approach })
}
