//! Comparing the names that authors type.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::grammar::did_you_mean;

/// The form in which names are compared, so that an accent is the same however it was typed.
pub fn normal_form(name: &str) -> Cow<'_, str> {
    if name.is_ascii() || is_nfc(name) {
        name.into()
    } else {
        name.nfc().collect::<String>().into()
    }
}

/// The name that a misspelt one most likely meant, if any is near. It is never the one that was typed.
pub fn closest<'n>(typed: &str, names: impl IntoIterator<Item = &'n str>) -> Option<&'n str> {
    const NEAR: f64 = 0.55;
    // The distance takes time in the square of the length, and no real name is this long.
    let simplify = |name: &str| name.chars().take(80).collect::<String>().to_lowercase();
    let names = names.into_iter().filter(|name| normal_form(name) != normal_form(typed));
    let typed = simplify(typed);
    let letters = |name: &str| name.chars().fold(0u64, |set, c| set | 1 << (c as u32 % 64));
    let (typed_length, typed_letters) = (typed.chars().count(), letters(&typed));
    let scored = names.map(|name| {
        let simple = simplify(name);
        let (length, own_letters) = (simple.chars().count(), letters(&simple));
        let likeness = |edits: usize| 1.0 - edits as f64 / length.max(typed_length).max(1) as f64;
        // Most names are ruled out by their letters alone, which matters when thousands are missed.
        let unshared = (own_letters & !typed_letters)
            .count_ones()
            .max((typed_letters & !own_letters).count_ones());
        let at_most = likeness(length.abs_diff(typed_length).max(unshared as usize));
        let likeness =
            if at_most < NEAR { at_most } else { likeness(strsim::osa_distance(&typed, &simple)) };
        let is_part = typed.len() > 2 && simple.contains(&typed);
        (if is_part { likeness.max(NEAR) } else { likeness }, name)
    });
    let near = scored.filter(|&(likeness, _)| likeness >= NEAR);
    near.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, name)| name)
}

/// " Did you mean “Ben”?", to follow a sentence about a name, or nothing if none is close.
pub fn suggestion<'n>(name: &str, names: impl IntoIterator<Item = &'n str>) -> String {
    closest(name, names)
        .map_or_else(String::new, |it| format!(" {}", did_you_mean(format!("“{it}”"))))
}
