//! Imports Verbs, apart from their Roles.

use std::sync::Arc;

use super::audiences::audience_of;
use super::kind::Kind;
use super::script::{RunsIn, Site, Translator};
use super::source::{OldVerb, Witnessed};
use super::xml::Element;
use crate::grammar::capitalised;
use crate::world::{Socket, Verb};
use crate::{World, template};

pub(super) fn fill(world: &mut World, translator: &mut Translator<'_>) {
    world.audiences.clear();
    for (index, old) in translator.source.verbs.iter().enumerate() {
        let audience = audience_of(old);
        world
            .verbs
            .push(Arc::new(Verb { audience: audience.name.clone(), ..verb(translator, index) }));
        if !world.audiences.iter().any(|known| known.name == audience.name) {
            world.audiences.push(Arc::new(audience));
        }
    }
    world.audiences.sort_by(|a, b| a.name.cmp(&b.name));
    for category in translator.source.root.listed("categorySet", "category") {
        if category.elements().next().is_none() {
            translator.report.dropped(category.label(), "the category, which has no Verbs");
        }
    }
}

/// A template of a Verb's name and its visible words.
fn visible_words(name: &str, verb: &OldVerb<'_>) -> String {
    let visible = verb.word_sockets().filter(|socket| socket.is_visible);
    template::quote(name) + &String::from_iter(visible.map(|it| format!(" {{{}}}", it.name())))
}

fn verb(translator: &mut Translator<'_>, index: usize) -> Verb {
    let (old, name) = (&translator.source.verbs[index], translator.source.name(Kind::Verb, index));
    let element = old.element;
    let site = |moment, field: &str| Site::in_verb(index, moment, format!("{name} > {field}"));
    let mut consequences = if index == 0 { translator.opening_consequences() } else { Vec::new() };
    for (position, script) in old.consequences.iter().enumerate() {
        let site = site(RunsIn::Consequence, &format!("Consequence {}", position + 1));
        consequences.extend(translator.effect(site, script));
    }
    let abort_if =
        old.abort.as_ref().map(|it| translator.abort_if(site(RunsIn::Abort, "Abort if"), it));
    let mut minutes = |key| element.number(key, name, translator.report).unwrap_or(1);
    let (prepare, takes) = (minutes("timeToPrepare"), minutes("timeToExecute"));
    let is_unseen = matches!(old.witnessed, Witnessed::BySubject | Witnessed::ByNobody);
    let sockets = old.word_sockets().map(|it| Socket::new(it.kind.word_kind(), it.name()));
    for socket in old.sockets.iter().filter(|socket| !socket.is_visible) {
        let mut tokens = socket.label.walk().chain(socket.suffix.walk());
        if tokens.any(|it| it.label == "TextConstant" && !it.value.trim().is_empty()) {
            let place = format!("{name} > socket {}", socket.index + 1);
            translator
                .report
                .dropped(&place, "the wording of an invisible socket, which is never shown");
        }
    }
    let is_offered = translator.unlisted.ways_to(index).any(|way| way.by_cast);
    let menu_text = is_offered.then(|| translator.menu_text(site(RunsIn::Text, "Text")));
    // What Greenroom would make up lists every socket.
    let shown = old.word_sockets().any(|it| !it.is_visible).then(|| visible_words(name, old));
    let menu_text = menu_text.filter(|it| !it.is_empty()).or(shown.as_deref().map(capitalised));
    Verb {
        category: category(element),
        notes: notes(old),
        sockets: sockets.collect(),
        text: translator.text(site(RunsIn::Text, "Text")),
        menu_text: menu_text.unwrap_or_default(),
        clause_text: shown.map(|words| format!("{{subject}} {words}")).unwrap_or_default(),
        prepare: Some(prepare),
        takes,
        hijackable: element.flag("hijackable", false),
        occupies_object: element.flag("occupiesDirObject", true)
            && old.actor_sockets().next().is_some(),
        in_passing: (is_unseen && takes > 0).then_some(true),
        importance: element.number("trivial_Momentous", name, translator.report).unwrap_or(0.0),
        abort_if: abort_if.unwrap_or_default(),
        consequences,
        ..Verb::named(name)
    }
}

fn category(verb: Element<'_>) -> String {
    let enclosing = verb.0.ancestors().map(Element).filter(|it| it.tag() == "category");
    let mut labels: Vec<_> = enclosing.map(Element::label).collect();
    labels.reverse();
    labels.join(" / ")
}

/// Its description, and then what Greenroom has no field for.
fn notes(verb: &OldVerb<'_>) -> String {
    let description = Some(verb.element.prose("description").to_owned());
    let sockets = verb.sockets.iter().filter(|it| !it.notes.is_empty()).map(|it| match it.index {
        0 => format!("subject: {}", it.notes),
        1 => format!("verb: {}", it.notes),
        _ => format!("{}: {}", it.name(), it.notes),
    });
    let texts = verb.sockets.iter().flat_map(|it| it.label.walk().chain(it.suffix.walk()));
    let comments_on_text = texts.flat_map(|token| &token.comments).map(|&comment| comment.into());
    let face = Some(verb.element.prose("expression")).filter(|face| !["", "null"].contains(face));
    let face = face.map(|face| format!("Expression: {face}"));
    let lines = description.into_iter().chain(sockets).chain(comments_on_text).chain(face);
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}
