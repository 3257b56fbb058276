//! The train's run along the track, and what it may meet: a cut, an enemy, the buffer or the table's edge.

use sandtable_rules::ground::compass_word;

use crate::*;

/// The train feels its way in steps this long, so that it cannot jump a unit.
const STEP: Length = Length::hundredths(25);

pub(crate) struct Run {
    line: usize,
    start: Length,
    distance: Length,
    ends_at_rest: bool,
    /// What ended it early.
    stopped_by: Option<Stop>,
    /// How far along the line it was when its run was last told of.
    told_up_to: Length,
}

#[derive(Clone, Copy, PartialEq)]
enum Stop {
    Cut,
    Beaten,
    Buffer,
    Edge,
}

impl Turn<'_, '_> {
    pub(super) fn begin_run(&mut self, distance: Length, ends_at_rest: bool) -> Run {
        let train = &mut self.field.train;
        train.mending = None;
        let line = train.course(&self.board.setup.railway, self.secrets.branch);
        Run { line, start: train.along, distance, ends_at_rest, stopped_by: None, told_up_to: train.along }
    }

    pub(crate) fn run_train(&mut self, run: &mut Option<Run>, impulse: u32) {
        let Some(run) = run else { return };
        let due = run.distance * impulse as i32 / IMPULSES as i32;
        while run.stopped_by.is_none() && !self.is_held(&self.field.train.id) {
            let left = due - (self.field.train.along - run.start).abs();
            if left <= Length::ZERO {
                break;
            }
            run.stopped_by = self.creep(run, left.min(STEP));
        }
    }

    fn creep(&mut self, run: &mut Run, step: Length) -> Option<Stop> {
        let railway = &self.board.setup.railway;
        let (id, from) = (self.field.train.id.clone(), self.field.train.along);
        let way = if self.field.train.reverse { -1 } else { 1 };
        let to = railway.within_ends(run.line, from + step * way);

        if let Some(gap) = self.field.run_to_cut(railway, run.line, way).filter(|&gap| gap < (to - from).abs()) {
            self.move_train(run, from + gap * way);
            return Some(Stop::Cut);
        }
        let head = railway.path(run.line).point_at(to + TRAIN_LENGTH / 2 * way);
        while let Some(enemy) = self.enemy_astride(head) {
            self.tell_of_run(run);
            self.rammed.insert(enemy.clone());
            if !self.ram(&id, &enemy) {
                return Some(Stop::Beaten);
            }
        }
        self.move_train(run, to);
        let at_end = railway.within_ends(run.line, to + Length::hundredths(way)) == to;
        at_end.then_some(if way == 1 && railway.lines[run.line].leads_off { Stop::Edge } else { Stop::Buffer })
    }

    /// `houter.train-ram`
    fn enemy_astride(&self, point: Point) -> Option<PieceId> {
        let mut enemies = self.field.enemy_troops(Army::Confederate).filter(|enemy| !self.rammed.contains(&enemy.id));
        enemies.find(|enemy| enemy.base().distance_to_point(point) == Length::ZERO).map(|enemy| enemy.id.clone())
    }

    fn move_train(&mut self, run: &Run, along: Length) {
        if along != self.field.train.along {
            self.field.put_train(&self.board.setup.railway, run.line, along);
            self.moved.insert(self.field.train.id.clone());
        }
    }

    fn tell_of_run(&mut self, run: &mut Run) {
        let train = &self.field.train;
        let from = std::mem::replace(&mut run.told_up_to, train.along);
        if from != train.along {
            let path = self.board.setup.railway.path(run.line).section(from, train.along);
            let end = path[path.len() - 1];
            let (way, place) = (compass_word(path[0].bearing_to(end)), self.board.ground.whereabouts(end));
            let deed = format!("steams {} {way}, and is {place}.", paced((train.along - from).abs()));
            self.cx
                .tell(Public(self.train_does("move", deed).moves(vec![api::Move { piece: train.id.clone(), path }])));
        }
    }

    pub(crate) fn end_run(&mut self, run: Option<Run>) {
        let Some(mut run) = run else { return };
        self.tell_of_run(&mut run);
        let (id, failed) = (self.field.train.id.clone(), self.field.train.condition == Condition::Failed);
        let event = match run.stopped_by {
            // `houter.train-overspeed`: a failed train stops at the edge.
            Some(Stop::Edge) if !failed => return self.leave(&id),
            Some(Stop::Cut) => {
                self.train_does("derailed", "runs onto cut track, and is derailed!").rule(rule::TRAIN_DERAIL)
            }
            Some(Stop::Beaten) => self.train_does("derailed", "is thrown off the rails!").rule(rule::TRAIN_RAM),
            None if !run.ends_at_rest => return,
            _ => self.train_halts(),
        };
        if matches!(run.stopped_by, Some(Stop::Cut | Stop::Beaten)) {
            self.field.train.condition = Condition::Derailed;
        }
        self.field.train.speed = 0;
        self.cx.tell(Public(event));
    }

    pub(super) fn train_halts(&self) -> Event {
        self.train_does("halted", "comes to a stand.")
    }
}
