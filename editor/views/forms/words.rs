//! How an Option or an appointment fills the sockets of the Verb that it plans.

use egui::{Id, Ui, UiBuilder};
use greenroom_engine::world::{Field, FieldPath, Socket, WordChoice};
use indexmap::IndexMap;

use super::traits;
use crate::Cx;
use crate::fields::script_field::script_field;
use crate::fields::{Form, changed_draft, orphaned_entries, show_problems_at};
use crate::ui::widgets;

/// `field` is the one that holds `words`.
pub(super) fn show(
    form: &mut Form,
    verb: Option<&str>,
    field: Field,
    words: &mut IndexMap<String, WordChoice>,
) {
    let world = form.cx.world();
    let Some(planned) = verb.and_then(|name| world.verb(name)) else { return };
    for (index, socket) in planned.sockets.iter().enumerate() {
        let key = words.keys().find(|key| planned.socket(key) == Some(index));
        let key = key.map_or(socket.name(), String::as_str).to_owned();
        let choice = words.get(&key).cloned().unwrap_or_default();
        let scope = UiBuilder::new().scope_id(socket_id(form.cx, form.place, socket));
        let draft = form.ui.scope_builder(scope, |ui| {
            let form = &mut Form::new(ui, form.cx, form.place);
            changed_draft(&choice, |choice| word(form, index, socket, choice))
        });
        if let Some(choice) = draft.inner {
            traits::set_or_drop(words, &key, choice);
        }
    }
    let Form { ui, cx, place } = form;
    cx.navigation.receive_jump(ui, place.with(field));
    show_problems_at(ui, cx, place.with(field));
    orphaned_entries(ui, cx, words, |name| planned.socket(name).is_some());
}

fn word(form: &mut Form, index: usize, socket: &Socket, choice: &mut WordChoice) {
    let place = form.place;
    let kind = socket.kind().label();
    let help = format!(
        "The {kind} that fills this socket: one named outright, or the most Desirable of the Acceptable ones."
    );
    form.row(Field::Is(index), socket.name(), &help).bare(choice, |ui, cx, choice| {
        ui.horizontal_top(|ui| way_of_filling(ui, cx, place, index, socket, choice));
    });
    let WordChoice::Choose { among, acceptable, desirable } = choice else { return };
    let switch = list_switch(form.cx, place, socket);
    if !among.is_empty() || form.ui.data(|data| data.get_temp(switch)).unwrap_or(false) {
        form.ui.data_mut(|data| data.insert_temp(switch, true));
        form.row(
            Field::Among(index),
            "   Among",
            "A list of candidates. Left blank, they are those that she knows of or notices.",
        )
        .script(among);
    }
    form.row(
        Field::Acceptable(index),
        "   Acceptable",
        "Which candidates will do. Left blank, any will.",
    )
    .script(acceptable);
    form.row(
        Field::Desirable(index),
        "   Desirable",
        "How much she prefers each candidate. The greatest wins, and the first listed wins a tie.",
    )
    .script(desirable);
}

/// Remembers that the author asked for a list of her own, while it is still blank.
fn list_switch(cx: &Cx, option: FieldPath, socket: &Socket) -> Id {
    socket_id(cx, option, socket).with("own list")
}

fn socket_id(cx: &Cx, option: FieldPath, socket: &Socket) -> Id {
    cx.document.id_at(option).with(("socket", socket.name()))
}

fn way_of_filling(
    ui: &mut Ui,
    cx: &mut Cx,
    place: FieldPath,
    index: usize,
    socket: &Socket,
    choice: &mut WordChoice,
) {
    let is_named = |choice: &WordChoice| matches!(choice, WordChoice::Is(_));
    let mut named = is_named(choice);
    let label = format!("How {} is filled", socket.name());
    if widgets::choice(ui, &label, &mut named, &[(true, "is"), (false, "is chosen")]) {
        // The other mode's scripts are remembered, so that switching back loses nothing.
        let id = ui.make_persistent_id("other way");
        let other = ui.data(|data| data.get_temp(id)).filter(|other| is_named(other) == named);
        let blank = if named { WordChoice::Is(String::new()) } else { WordChoice::default() };
        let left = std::mem::replace(choice, other.unwrap_or(blank));
        ui.data_mut(|data| data.insert_temp(id, left));
    }
    match choice {
        WordChoice::Is(script) => {
            drop(ui.vertical(|ui| script_field(ui, cx, place.with(Field::Is(index)), script)))
        }
        WordChoice::Choose { among, .. } if among.is_empty() => {
            let button = widgets::quiet_button(ui, "among those known or noticed…");
            if button
                .accessible_name(format!("List the candidates for {}", socket.name()))
                .clicked()
            {
                let among = place.with(Field::Among(index));
                ui.data_mut(|data| data.insert_temp(list_switch(cx, place, socket), true));
                cx.navigation.go(among);
            }
        }
        WordChoice::Choose { .. } => {}
    }
}
