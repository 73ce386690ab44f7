//! Turning a text's conditions on who its Subject is into voices.

use std::cell::RefCell;

use greenroom_engine::syntax::{self, BinaryOp, Expr, ExprKind, UnaryOp};
use greenroom_engine::template::settle_conditions;
use greenroom_engine::world::{ItemKind, Verb};
use greenroom_engine::{Program, World};
use indexmap::IndexSet;

/// The Verb with a voice for each Actor whom its text singles out as the Subject, and a text for
/// everyone else. None if the text singles out nobody.
pub fn with_voices_from_text(program: &Program, verb: &Verb) -> Option<Verb> {
    let test = SubjectTest { program, verb, named: RefCell::default() };
    let text_for =
        |subject: Option<usize>| settle_conditions(&verb.text, &|it| test.settle(it, subject));
    let mut changed = Verb { text: text_for(None), ..verb.clone() };
    // One Actor's branch may name others, so the set grows.
    let mut next = 0;
    while let Some(actor) = test.nth_named(next) {
        let (name, text) = (&program.world().actors[actor].name, text_for(Some(actor)));
        if text != changed.text && verb.voices.get(name).is_none_or(|it| it.trim().is_empty()) {
            changed.voices.insert(name.clone(), silent_if_blank(text));
        }
        next += 1;
    }
    changed.text = silent_if_blank(changed.text);
    (next > 0).then_some(changed)
}

/// A text that came to nothing kept its Event off the page, which a blank one would not.
fn silent_if_blank(text: String) -> String {
    if text.trim().is_empty() { "{\"\"}".into() } else { text.trim().into() }
}

/// The positions of the Verbs in which an Actor has a voice.
pub fn verbs_voiced_by(world: &World, actor: &str) -> Vec<usize> {
    (0..world.verbs.len()).filter(|&at| world.verbs[at].voices.contains_key(actor)).collect()
}

struct SubjectTest<'t> {
    program: &'t Program,
    verb: &'t Verb,
    /// The positions of the Actors whom the settled conditions have named.
    named: RefCell<IndexSet<usize>>,
}

impl SubjectTest<'_> {
    fn nth_named(&self, position: usize) -> Option<usize> {
        self.named.borrow().get_index(position).copied()
    }

    /// Whether a condition holds, if it asks only who the Subject is. `None` is anyone not named.
    fn settle(&self, condition: &str, subject: Option<usize>) -> Option<bool> {
        let (tree, None) = syntax::parse(condition) else { return None };
        let mut named = Vec::new();
        let holds = self.holds(&tree.expr?, subject, &mut named)?;
        self.named.borrow_mut().extend(named);
        Some(holds)
    }

    fn holds(&self, expr: &Expr, subject: Option<usize>, named: &mut Vec<usize>) -> Option<bool> {
        let is_subject = |it: &Expr| matches!(&*it.to_string(), "subject" | "this.subject");
        let (op, left, right) = match &expr.kind {
            ExprKind::Unary(UnaryOp::Not, inner) => {
                return Some(!self.holds(inner, subject, named)?);
            }
            ExprKind::Binary(op, left, right) => (*op, &**left, &**right),
            _ => return None,
        };
        let others = match (op, &right.kind) {
            (BinaryOp::Or | BinaryOp::And, _) => {
                let left = self.holds(left, subject, named)?;
                let right = self.holds(right, subject, named)?;
                return Some(if op == BinaryOp::Or { left || right } else { left && right });
            }
            (BinaryOp::In, ExprKind::List(items)) if is_subject(left) => items.iter().collect(),
            (BinaryOp::Equal | BinaryOp::NotEqual, _) if is_subject(left) => vec![right],
            (BinaryOp::Equal | BinaryOp::NotEqual, _) if is_subject(right) => vec![left],
            _ => return None,
        };
        let actors: Vec<_> = others.into_iter().map(|it| self.actor(it)).collect::<Option<_>>()?;
        named.extend(&actors);
        Some(subject.is_some_and(|it| actors.contains(&it)) != (op == BinaryOp::NotEqual))
    }

    fn actor(&self, expr: &Expr) -> Option<usize> {
        let ExprKind::Name(name) = &expr.kind else { return None };
        let is_socket = !name.quoted && self.verb.socket(&name.text).is_some();
        let item = self.program.find(ItemKind::Actor, &name.text).filter(|_| !is_socket)?;
        (item.kind == ItemKind::Actor).then_some(item.index)
    }
}
