//! Who can shoot at whom, and with what.

use std::ops::Deref;

use sandtable_api::{Event, Length, Modifier, Odds, Point};

use super::{StockPlan, StockRules};
use crate::engine::Context;
use crate::kit::{DicePool, Field, Piece, PieceNo, Weapon};

/// One unit's dice against another, in shooting or in melee. It derefs to the dice, which give its odds.
pub struct Attack {
    pub attacker: PieceNo,
    pub target: PieceNo,
    deed: &'static str,
    pool: DicePool,
}

impl Attack {
    pub(super) fn new<W: StockRules>(
        unit: Piece<W>,
        target: Piece<W>,
        weapon: &Weapon,
        modifiers: Vec<Modifier>,
    ) -> Self {
        Self { attacker: unit.no, target: target.no, deed: weapon.deed, pool: weapon.pool(unit.figures, modifiers) }
    }

    /// Gives the hits. What they do is for the game to say.
    pub fn roll<W: StockRules>(&self, field: Field<W>, cx: &mut Context<Event>) -> u32 {
        let (attacker, target) = (&field.forces[self.attacker], &field.forces[self.target]);
        let event = attacker.does("roll", self.rule, format!("{} {}", self.deed, target.name)).target(&target.id);
        self.pool.roll(&event, cx)
    }

    pub(super) fn odds<W: StockRules>(&self, field: Field<W>, manner: &str) -> Odds {
        let (attacker, target, needs) = (&field.forces[self.attacker], &field.forces[self.target], self.lowest_hit());
        let text = format!(
            "{} hits {} {manner}, with {}D6 that each need {needs} or more.",
            attacker.name, target.name, self.dice
        );
        self.pool.odds(&attacker.id, Some(&target.id), text)
    }
}

impl Deref for Attack {
    type Target = DicePool;

    fn deref(&self) -> &DicePool {
        &self.pool
    }
}

/// Why one unit cannot shoot at another.
pub(super) enum Hindrance {
    TargetInMelee,
    OutOfRange,
    OutOfArc,
    OutOfSight,
    Masked { by: PieceNo },
}

impl<W: StockRules> Piece<'_, W> {
    pub fn can_shoot(&self) -> bool {
        !self.unit.weapons.is_empty() && !self.stance().cannot_fire
    }

    /// That of its longest weapon.
    pub fn range(&self) -> Length {
        self.unit.weapons.last().map_or(Length::ZERO, |weapon| weapon.range)
    }

    /// The rule that says how far it shoots.
    pub(super) fn range_rule(&self) -> &'static str {
        self.unit.weapons.last().map_or(W::SHOOT, |weapon| weapon.rule)
    }
}

impl<'a, W: StockRules> Field<'a, W> {
    pub(super) fn hindrance(self, firer: Piece<'a, W>, target: Piece<'a, W>) -> Option<Hindrance> {
        if !firer.base.is_within(firer.range(), &target.base) {
            return Some(Hindrance::OutOfRange);
        }
        if self.is_in_melee(target) {
            return Some(Hindrance::TargetInMelee);
        }
        let mut first = None;
        for point in firer.base.aiming_points(&target.base) {
            match self.in_line_of_fire(firer, target, point) {
                None => return None,
                hindrance => first = first.or(hindrance),
            }
        }
        first.or(Some(Hindrance::OutOfArc))
    }

    fn in_line_of_fire(self, firer: Piece<W>, target: Piece<W>, point: Point) -> Option<Hindrance> {
        let muzzle = firer.base.front();
        let mut others = self.units().filter(|other| ![firer.no, target.no].contains(&other.no));
        let masked =
            others.find(|other| other.base.blocks(muzzle, point)).map(|other| Hindrance::Masked { by: other.no });
        masked.or_else(|| (!W::can_see(self, muzzle, point)).then_some(Hindrance::OutOfSight))
    }

    /// Either may be only supposed to be there.
    pub fn can_hit(self, firer: Piece<'a, W>, target: Piece<'a, W>) -> bool {
        firer.can_shoot() && self.hindrance(firer, target).is_none()
    }

    /// The enemies that a unit could shoot at now, nearest first.
    pub fn targets(self, firer: Piece<'a, W>) -> Vec<Piece<'a, W>> {
        if self.is_in_melee(firer) {
            return Vec::new();
        }
        let mut targets: Vec<_> = self.enemies_of(firer.side).filter(|enemy| self.can_hit(firer, *enemy)).collect();
        targets.sort_by_key(|target| firer.base.distance_to(&target.base));
        targets
    }

    /// The firer must have a weapon.
    pub fn volley(self, firer: Piece<W>, target: Piece<W>) -> Attack {
        let (longest, shorter) = firer.unit.weapons.split_last().expect("only a unit with a weapon shoots");
        let weapon = shorter.iter().find(|weapon| firer.base.is_within(weapon.range, &target.base)).unwrap_or(longest);
        Attack::new(firer, target, weapon, W::shooting_modifiers(self, firer, target))
    }

    /// All of a side's shooting.
    pub fn volleys(self, side: W::Side, plan: &StockPlan) -> Vec<Attack> {
        let volley = |firer: Piece<'a, W>| {
            let target = match plan.aims.get(&firer.no) {
                Some(aim) => self.piece((*aim)?),
                None => *self.targets(firer).first()?,
            };
            Some(self.volley(firer, target))
        };
        self.units_of(side).filter_map(volley).collect()
    }
}
