//! Compiles the author's functions. Recursion is an error, which is why every script ends.

use std::sync::Arc;

use super::builder::Builder;
use crate::let_scripts;
use crate::script::{FunctionBody, Referent};
use crate::syntax::MAX_DEPTH;
use crate::world::{Function, ItemKind, Type};

impl Builder<'_> {
    pub(super) fn functions(&mut self, functions: &[Arc<Function>]) -> Vec<FunctionBody> {
        let count = functions.len();
        let body = |index| ItemKind::Function.at(index).field(Function::body);
        let (mut roots, mut depths) = (Vec::new(), Vec::new());
        let (mut callers, mut unsettled_callees) = (vec![Vec::new(); count], vec![0; count]);
        for (index, function) in functions.iter().enumerate() {
            let_scripts!(Function { body: source } = &**function);
            let mut compiled = self.compile(body(index), source);
            self.record_analysis(body(index), source, &compiled.analysis);
            if compiled.root.is_none() {
                self.error(body(index), "this function has no script");
            }
            if function.parameters.iter().any(|parameter| parameter.holds == Type::Effect) {
                let place = body(index).with(Function::parameters);
                self.error(place, "a function cannot be given an effect");
                compiled.root = None;
            }
            for reference in &compiled.analysis.references {
                if let Referent::Item(callee) = reference.to
                    && callee.kind == ItemKind::Function
                {
                    callers[callee.index].push(index);
                    unsettled_callees[index] += 1;
                }
            }
            roots.push(compiled.root);
            depths.push(compiled.depth);
        }

        // Topological order, callees first. Whatever is left is in a cycle or calls into one.
        let mut below = vec![0; count];
        let mut ready: Vec<_> = (0..count).filter(|&index| unsettled_callees[index] == 0).collect();
        while let Some(index) = ready.pop() {
            let mut depth = depths[index] + below[index];
            if depth > MAX_DEPTH {
                let message = format!(
                    "with the functions that it calls, it nests more than {MAX_DEPTH} levels deep"
                );
                self.error(body(index), message);
                (roots[index], depth) = (None, 1);
            }
            for &caller in &callers[index] {
                below[caller] = below[caller].max(depth);
                unsettled_callees[caller] -= 1;
                ready.extend((unsettled_callees[caller] == 0).then_some(caller));
            }
        }
        for index in (0..count).filter(|&index| unsettled_callees[index] > 0) {
            self.error(body(index), "its calls go round in a circle")
                .hint("A function cannot call itself, even through others.");
            roots[index] = None;
        }
        roots.into_iter().map(FunctionBody::new).collect()
    }
}
