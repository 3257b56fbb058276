//! `belmont.commander`: a general steps in when one of his units is hit.

use sandtable_rules::ground::placement::{alongside, nearest_fit};

use crate::*;

/// A general's attempt to inspire a unit.
#[derive(Clone, Copy)]
pub(crate) struct Joining {
    unit: PieceNo,
    effect: Effect,
}

#[derive(PartialEq)]
enum Upshot {
    Wounded,
    Nothing,
    Inspires,
}

pub(crate) fn general(field: Field<'_>, army: Army) -> Option<Piece<'_>> {
    field.pieces().find(|piece| piece.side == army && !piece.is_unit())
}

/// The units that an army's general could join now. One that he could save comes first, and then the nearest.
pub(crate) fn calls(field: Field<'_>, army: Army) -> Vec<Piece<'_>> {
    let is_free = field.battle.staffs[army as usize].intervened_on != Some(field.battle.turn);
    let Some(general) = general(field, army).filter(|_| is_free) else { return Vec::new() };
    let calls = |unit: &Piece| unit.condition.hits > 0 && general.base.is_within(general.stance().pace, &unit.base);
    let mut units: Vec<Piece> = field.units_of(army).filter(calls).collect();
    units.sort_by_key(|unit| (!morale::hangs_on_one_hit(*unit), general.base.distance_to(&unit.base)));
    units
}

pub(crate) fn standing_order(field: Field, army: Army) -> Intervention {
    field.battle.staffs[army as usize].standing_order
}

/// The question for an army's player, if he has to say what its general does.
pub(crate) fn ask(field: Field, army: Army) -> Option<Ask<Army>> {
    let (general, calls) = (general(field, army)?, calls(field, army));
    if standing_order(field, army) != Intervention::Ask || calls.is_empty() {
        return None;
    }
    let plight = |unit: Piece| {
        let breaking = if morale::is_breaking(unit) { " (enough to break it)" } else { "" };
        format!("{} takes {}{breaking}", unit.name, counted(unit.condition.hits, "hit"))
    };
    let (plights, name) = (all_of(calls.into_iter().map(plight)), &general.name);
    let prize = if field.battle.phase == Phase::MeleeHits { "cancels a hit or inflicts one" } else { "cancels a hit" };
    let text = format!(
        "{plights}. Does {name} step in? On 5 or 6 he {prize}; on 1 he is lost. With no order he stays where he is."
    );
    Some(Ask::commanders(army, "intervention", text, [general.formation.clone()]))
}

/// Both generals decide before either rolls, so neither can answer a hit that the other inflicts.
pub(crate) fn intervene(board: &Board, battle: &mut Battle, plan: &Plan, cx: &mut Context) {
    let field = battle.on(board);
    let joinings = [battle.active, battle.active.enemy()].map(|army| {
        let always =
            calls(field, army).first().copied().filter(|_| standing_order(field, army) == Intervention::Always);
        plan.interventions.get(&army).copied().or(always.map(|unit| Joining { unit: unit.no, effect: Effect::Cancel }))
    });
    joinings.into_iter().flatten().for_each(|joining| joining.play(board, battle, cx));
}

impl Joining {
    fn test(self) -> Test<'static, Upshot> {
        Test::new(Throw::d6(rule::COMMANDER, 1), move |thrown| match (thrown.total, self.effect) {
            (1, _) => Reading::new(Upshot::Wounded, "wounded", "He is hit."),
            (2..=4, _) => Reading::new(Upshot::Nothing, "none", "It makes no difference."),
            (_, Effect::Cancel) => {
                Reading::new(Upshot::Inspires, "inspires", "He steadies the men: a hit is cancelled.")
            }
            _ => Reading::new(Upshot::Inspires, "inspires", "He leads the men on: a hit is inflicted."),
        })
    }

    pub(crate) fn choice(field: Field, general: Piece) -> Option<Choice> {
        let units = calls(field, general.side);
        let example = Action::Intervene { unit: Some(units.first()?.id.clone()), effect: None };
        let effects = [Pick::new("cancel", "Cancel a hit"), Pick::new("inflict", "Inflict a hit")];
        let effects = effects.into_iter().filter(|_| field.battle.phase == Phase::MeleeHits);
        let choice = Choice::new(rule::COMMANDER, "Step in", Order::new(&general.id, &example));
        Some(choice.one_of("unit", "The unit to join", picks(&units)).one_of(
            "effect",
            "What to do on a 5 or 6",
            effects,
        ))
    }

    pub(crate) fn check(
        field: Field,
        general: Piece,
        unit: Option<&PieceId>,
        effect: Option<Effect>,
    ) -> Result<(Army, Self), Refusal> {
        let (calls, effect) = (calls(field, general.side), effect.unwrap_or_default());
        let refuse = |why: &str| Refusal::new(rule::COMMANDER, format!("{} {why}", general.name));
        if calls.is_empty() {
            return Err(refuse(
                "steps in only when a unit near him has just been hit. Wait to be asked, or leave a `standing_order`.",
            ));
        }
        let Some(joined) = calls.iter().find(|call| unit.is_none_or(|unit| *unit == call.id)) else {
            let (reach, units) = (general.stance().pace, one_of(calls.iter().map(|call| quoted(call.id.as_str()))));
            return Err(
                refuse(&format!("can join only a unit within {reach} that has just been hit: {units}.")).at("unit")
            );
        };
        if effect == Effect::Inflict && field.battle.phase != Phase::MeleeHits {
            return Err(
                refuse("can inflict a hit only in a melee. Against shooting, the effect is `cancel`.").at("effect")
            );
        }
        Ok((general.side, Self { unit: joined.no, effect }))
    }

    /// The unit, its general, and where he stands once he has joined it.
    fn meeting(self, field: Field<'_>) -> Option<(Piece<'_>, Piece<'_>, Base)> {
        let unit = field.piece(self.unit);
        let general = general(field, unit.side)?;
        let fits = |base: &Base| field.keeps_clear(general, base);
        let nearby = || Some(nearest_fit(general.base.at(unit.base.centre), fits)).filter(fits);
        Some((unit, general, alongside(general.base, &unit.base, fits).or_else(nearby).unwrap_or(general.base)))
    }

    pub(crate) fn preview(self, field: Field, preview: &mut Preview) {
        let Some((unit, general, place)) = self.meeting(field) else { return };
        preview.moves.push(place.planned(&general.id, vec![general.base.centre, place.centre]));
        let prize = if self.effect == Effect::Cancel { "cancels a hit on" } else { "inflicts a hit for" };
        let odds = |(deed, upshot): (String, Upshot)| Odds {
            piece: general.id.clone(),
            target: Some(unit.id.clone()),
            rule: rule::COMMANDER.into(),
            text: format!("{} {deed}.", general.name),
            chance: Some(self.test().chance(|rolled| rolled == upshot)),
            ..Odds::default()
        };
        let upshots = [(format!("{prize} {}", unit.name), Upshot::Inspires), ("is wounded".into(), Upshot::Wounded)];
        preview.odds.extend(upshots.map(odds));
    }

    fn play(self, board: &Board, battle: &mut Battle, cx: &mut Context) {
        let field = battle.on(board);
        let Some((unit, general, place)) = self.meeting(field) else { return };
        let does = |kind, deed| general.does(kind, rule::COMMANDER, deed).target(&unit.id);
        let trail = general.trail(&[general.base.centre, place.centre]);
        cx.tell(does("intervention", format!("joins {}.", unit.name)).moves(trail));
        let upshot = self.test().roll(does("roll", format!("calls on {}", unit.name)), cx);

        let (army, general, opponent) = (unit.side, general.no, field.opponent(unit).map(|enemy| enemy.no));
        battle.staffs[army as usize].intervened_on = Some(battle.turn);
        battle.pieces[general].base = place;
        match (upshot, self.effect, opponent) {
            (Upshot::Wounded, ..) => morale::remove(board, battle, general, Fate::Wounded, cx),
            (Upshot::Nothing, ..) => {}
            (Upshot::Inspires, Effect::Inflict, Some(enemy)) => battle.pieces[enemy].condition.hits += 1,
            (Upshot::Inspires, ..) => battle.pieces[self.unit].condition.hits -= 1,
        }
    }
}

pub(crate) fn standing_order_choice(field: Field, general: Piece) -> Choice {
    let example = Order::new(&general.id, &Action::StandingOrder { intervention: standing_order(field, general.side) });
    let habits =
        [Pick::new("ask", "Ask each time"), Pick::new("always", "Always step in"), Pick::new("never", "Never step in")];
    Choice::new(rule::COMMANDER, "Leave a standing order", example).one_of("intervention", "When a unit is hit", habits)
}

pub(crate) fn take_standing_orders(board: &Board, battle: &mut Battle, plan: &Plan, cx: &mut Context) {
    for (&army, &order) in &plan.standing_orders {
        let changed = std::mem::replace(&mut battle.staffs[army as usize].standing_order, order) != order;
        let habit = match order {
            Intervention::Ask => "will wait to be told whether to step in.",
            Intervention::Always => "will step in whenever he can.",
            _ => "will keep out of the fighting.",
        };
        if let Some(general) = general(battle.on(board), army).filter(|_| changed) {
            cx.tell(general.does("standing_order", rule::COMMANDER, habit));
        }
    }
}
