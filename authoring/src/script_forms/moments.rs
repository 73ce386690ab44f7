//! The time of an account, as one menu: "at midnight in the backstory".

use greenroom_engine::clock::Minute;
use greenroom_engine::script::Referent;
use greenroom_engine::syntax::{Expr, ExprKind, UnaryOp};
use greenroom_engine::world::Type;

use super::Menu;
use super::builder::FormBuilder;
use super::factors::NUMBER;
use super::menu_items::{Slot, SlotKind};
use super::snippets::Snippets;
pub(super) use crate::moments::{label, meanings, of_timetable, script};

impl Snippets<'_> {
    /// A time that is being replaced or was typed, or else that of the backstory's chief deed.
    pub fn likely_moment(&self) -> String {
        let is_time = |text: &&str| text.starts_with("time(") || text.ends_with(".minute");
        let numbers = self.reusable.iter().filter(|it| it.gives == Type::Number);
        numbers.map(|it| &*it.text).find(is_time).map(Into::into).unwrap_or_else(|| {
            let past = of_timetable(self.program).into_iter().find(|&minute| minute < 0);
            past.map_or("now".into(), |minute| script(self.program.clock(), minute))
        })
    }
}

impl<'r> FormBuilder<'r> {
    /// The minute of a `time` whose arguments are written out.
    pub(super) fn fixed_moment(&self, expr: &Expr) -> Option<Minute> {
        let ExprKind::Call(name, arguments) = &expr.kind else { return None };
        let is_time =
            matches!(self.referent(name.span)?, Referent::Builtin(it) if it.name == "time");
        let whole = |expr: &Expr| match expr.kind {
            ExprKind::Number(day) if day.fract() == 0.0 => Some(day as i32),
            _ => None,
        };
        let (time, day) = match &arguments[..] {
            [time] => (time, None),
            [time, Expr { kind: ExprKind::Unary(UnaryOp::Negate, day), .. }] => {
                (time, Some(whole(day)?.checked_neg()?))
            }
            [time, day] => (time, Some(whole(day)?)),
            _ => return None,
        };
        let ExprKind::Text(time) = &time.kind else { return None };
        self.program.clock().minute_of(time, day).ok().filter(|_| is_time)
    }

    /// Adds the time of an account to the present line.
    pub(super) fn moment(&mut self, expr: &'r Expr) {
        let Some(minute) = self.fixed_moment(expr) else {
            let at = self.bracketed(expr, NUMBER);
            return self.restrict(at, SlotKind::Moment);
        };
        self.menu(Menu {
            label: label(self.program, minute),
            names: Some(Type::Number),
            slot: Some(Slot { kind: SlotKind::Moment, ..self.replacing(expr, NUMBER) }),
            ..Menu::default()
        });
    }
}
