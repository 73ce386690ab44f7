//! The rows about what a player reads: a Verb's texts, what a thing is called, and the player's labels.

use greenroom_engine::world::{Field, Label, Presentation, Verb, Wording};

use super::traits::set_or_drop;
use crate::fields::text_field::text_field;
use crate::fields::{Form, changed_draft, fold_title};
use crate::ui::widgets;

fn label_and_help(wording: Wording) -> (&'static str, &'static str) {
    match wording {
        Wording::Text => (
            "Text",
            "How it is told. Write in the third person, with a socket's name in braces for its word.",
        ),
        Wording::Menu => {
            ("In the menu", "How the player is offered it. Left blank, it is made from the text.")
        }
        Wording::Clause => (
            "As a clause",
            "How it reads when another Event tells of it. Left blank, it is made from the text.",
        ),
        Wording::HalfPerceived => {
            ("Half perceived", "What the player reads if she only noticed it.")
        }
        Wording::HeardOf => ("Heard of", "What the player reads when someone tells her of it."),
    }
}

pub(super) fn texts(form: &mut Form, verb: &mut Verb) {
    let [text, others @ ..] = Wording::ALL;
    let hint = match verb.sockets.first() {
        Some(socket) => format!("Such as: {{subject}} looks hard at {{{}}}.", socket.name()),
        None => "Such as: {subject} sighs.".into(),
    };
    super::voices::text(form, verb, label_and_help(text), &hint);
    super::voices::offers(form, verb);
    let names = others.map(|wording| label_and_help(wording).0.to_lowercase());
    let written =
        names.iter().zip(others).map(|(name, it)| (&**name, !verb.template(it).is_empty()));
    let title = fold_title("Other wordings", written);
    form.fold("wordings", &title, |form| {
        others.into_iter().for_each(|it| template(form, verb, it))
    });
}

fn template(form: &mut Form, verb: &mut Verb, wording: Wording) {
    let ((label, help), place) = (label_and_help(wording), form.place.with(wording.field()));
    form.row(place.field, label, help).bare(verb.template_mut(wording), |ui, cx, template| {
        text_field(ui, cx, place, label, "", template);
    });
}

pub(super) fn called(form: &mut Form, field: Field, called: &mut String) {
    form.row(field, "Called", "How prose names it, such as “upstairs” or “some brandy”.")
        .text(called, "Its name, with “the” if that begins with a small letter");
}

pub(super) fn presentation(form: &mut Form, presentation: &mut Presentation) {
    form.section("The player", "what she may do, and the words around the story");
    form.row(Presentation::undo, "Undo", "Her story is saved after every choice either way.")
        .flag(&mut presentation.undo, "she can take a choice back");
    let help = "Turn it off to write in another language, or to spell out every form yourself.";
    form.row(Presentation::english, "English grammar", help)
        .flag(&mut presentation.english, "texts get agreement, articles and capitals");
    let help = "A tag such as en or pt-BR. The labels come in de, es, fr, it, nl and pt too.";
    form.row(Presentation::language, "Language", help).text(&mut presentation.language, "en");
    let title = match presentation.labels.len() {
        0 => "Labels".into(),
        count => format!("Labels: {count} reworded"),
    };
    form.fold("labels", &title, |form| {
        let help = "{} stands for a name or a place.";
        for (index, &label) in Label::ALL.iter().enumerate() {
            let default = presentation.default_label(label).to_owned();
            let labels = &mut presentation.labels;
            let (key, name) = (label.key(), label.key().replace('_', " "));
            let row = |text: &mut String| {
                form.row(Presentation::labels.at(index), &name, help).text(text, &default)
            };
            if let Some(text) = changed_draft(&labels.get(key).cloned().unwrap_or_default(), row) {
                set_or_drop(labels, key, text);
            }
        }
        let labels = &mut presentation.labels;
        let is_known = |key: &str| Label::ALL.iter().any(|label| label.key() == key);
        if labels.keys().any(|key| !is_known(key)) {
            form.row(Presentation::labels, "Unknown", "Labels that Greenroom does not have.").edit(
                labels,
                |ui, _, labels| {
                    if widgets::quiet_button(ui, "Remove the unknown labels").clicked() {
                        labels.retain(|key, _| is_known(key));
                    }
                },
            );
        }
    });
}
