//! Form rows, which edit one field each and can be jumped to.
//!
//! A form edits a draft of its thing. Whatever differs afterwards becomes an undo step, so no form
//! has undo code of its own.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{Label, RichText, Ui, UiBuilder};
use greenroom_authoring::edit;
use greenroom_authoring::manuscript::Markup;
use greenroom_engine::world::{Content, Field, FieldPath, ItemKind, Thing, same};
use indexmap::IndexMap;

use super::pickers;
use super::prose_edit::ProseEdit;
use super::script_field::script_field;
use crate::Cx;
use crate::document::{List, sentences};
use crate::ui::Icon;
use crate::ui::theme::{self, tone_of};
use crate::ui::widgets::{self, ListChange, Reorder};

/// Shows a form for a draft of the thing at a place, and stores the draft if it was changed.
pub fn edit_thing<T: Thing>(form: &mut Form, show: impl FnOnce(&mut Form, &mut T)) {
    let world = form.cx.world();
    let item = form.place.item;
    let Some(original) = T::list(&world).get(item.index) else { return };
    if let Some(draft) = changed_draft(&**original, |draft| show(form, draft)) {
        store(form.cx, move |world| T::list_mut(world)[item.index] = draft.into());
    }
}

/// Lets `show` edit a copy of a value, and returns the copy if it then differs.
pub fn changed_draft<T: Clone + PartialEq>(original: &T, show: impl FnOnce(&mut T)) -> Option<T> {
    let mut draft = original.clone();
    show(&mut draft);
    (draft != *original).then_some(draft)
}

/// Stores a form's draft, under the name that the row which changed it gave the step.
pub fn store(cx: &mut Cx, change: impl FnOnce(&mut greenroom_engine::World)) {
    let step = cx.take_step_name().unwrap_or_else(|| "Edit".into());
    let before = cx.world();
    cx.document.edit(step, |world| {
        change(world);
        edit::remove_unused_shared(world, &before);
    });
}

/// A column of rows for the thing, Role or Option at a place.
pub struct Form<'a> {
    pub ui: &'a mut Ui,
    pub cx: &'a mut Cx,
    pub place: FieldPath,
}

impl<'a> Form<'a> {
    pub fn new(ui: &'a mut Ui, cx: &'a mut Cx, place: FieldPath) -> Self {
        Self { ui, cx, place }
    }

    /// A row for a field. `help` explains its label under the pointer and in the status bar. Spaces
    /// before a label indent it under the row above.
    pub fn row<'r>(&'r mut self, field: Field, label: &'r str, help: &'r str) -> Row<'r> {
        debug_assert!(self.place.with(field).is_well_formed(), "{field:?} at {:?}", self.place);
        Row { ui: self.ui, cx: self.cx, place: self.place.with(field), label, help }
    }

    pub fn section(&mut self, title: &str, gloss: &str) {
        widgets::section(self.ui, title, gloss);
    }

    /// Rare settings, folded away. `in_use` names those that are not at their default.
    pub fn more(&mut self, in_use: &[(&str, bool)], add: impl FnOnce(&mut Form)) {
        self.fold("more", &fold_title("More settings", in_use.iter().copied()), add);
    }

    /// Rows that are hidden until the author, or a jump to one of them, unfolds them.
    pub fn fold(&mut self, salt: &str, title: &str, add: impl FnOnce(&mut Form)) {
        let (id, searching) = (self.fold_id(salt), self.cx.navigation.is_searching(self.place));
        widgets::fold(self.ui, id, title, searching, |ui| {
            add(&mut Form::new(ui, self.cx, self.place))
        });
    }

    fn fold_id(&self, salt: &str) -> egui::Id {
        self.ui.make_persistent_id((salt, self.cx.document.id_at(self.place)))
    }

    pub fn notes(&mut self, field: Field, notes: &mut String) {
        self.row(field, "Notes", "For you alone. Notes are left out of every export.")
            .paragraph(notes, "Anything to remember");
    }

    /// Shows notes whose field is folded away, so that they are not forgotten.
    pub fn note_if_any(&mut self, notes: &str) {
        if !notes.is_empty() && !widgets::is_unfolded(self.ui, self.fold_id("more")) {
            let text = egui::RichText::new(notes).font(theme::italic(theme::BODY_SIZE)).weak();
            self.ui.add(egui::Label::new(text).wrap());
        }
    }

    /// A list of effects, with no label of its own.
    pub fn effects(&mut self, field: Field, noun: &str, effects: &mut Vec<String>) {
        effect_list(self.ui, self.cx, self.place, field, noun, effects);
    }
}

/// A fold's title, followed by the names of those of its settings that are in use.
pub(crate) fn fold_title<'a>(
    title: &str,
    in_use: impl IntoIterator<Item = (&'a str, bool)>,
) -> String {
    let used: Vec<_> = in_use.into_iter().filter_map(|(name, used)| used.then_some(name)).collect();
    if used.is_empty() { title.into() } else { format!("{title}: {}", used.join(", ")) }
}

/// A builder for one labelled field. Each method draws a different control.
#[must_use]
pub struct Row<'r> {
    ui: &'r mut Ui,
    cx: &'r mut Cx,
    place: FieldPath,
    label: &'r str,
    help: &'r str,
}

impl Row<'_> {
    /// Any controls for a value. Problems with the field are listed under them.
    pub fn edit<T: Clone + PartialEq + Debug>(
        self,
        value: &mut T,
        add: impl FnOnce(&mut Ui, &mut Cx, &mut T),
    ) {
        let place = self.place;
        self.bare(value, |ui, cx, value| {
            add(ui, cx, value);
            show_problems_at(ui, cx, place);
        });
    }

    /// Like [`Self::edit`], for controls that show their problems themselves.
    pub fn bare<T: Clone + PartialEq + Debug>(
        self,
        value: &mut T,
        add: impl FnOnce(&mut Ui, &mut Cx, &mut T),
    ) {
        let Self { ui, cx, place, label, help } = self;
        let before = value.clone();
        // An index in the field would tie the row to a position. Its list gives each entry a scope.
        let field = place.field.info().name;
        let id = ui.make_persistent_id((cx.document.id_at(place), field, label));
        let row = ui.scope_builder(UiBuilder::new().scope_id(id), |ui| {
            widgets::row(ui, label, help, |ui| {
                cx.navigation.receive_jump(ui, place);
                add(ui, cx, value);
            });
        });
        cx.explain(row.response.rect, label.trim(), help);
        if !same(value, &before) {
            cx.name_step(format!("Change {}", label.trim()));
        }
    }

    /// Controls side by side, which wrap in a narrow window.
    pub fn inline<T: Clone + PartialEq + Debug>(
        self,
        value: &mut T,
        add: impl FnOnce(&mut Ui, &mut Cx, &mut T),
    ) {
        self.edit(value, |ui, cx, value| {
            ui.horizontal_wrapped(|ui| add(ui, cx, value));
        });
    }

    pub fn text(self, text: &mut String, hint: &str) {
        self.words(text, hint, true);
    }

    pub fn paragraph(self, text: &mut String, hint: &str) {
        self.words(text, hint, false);
    }

    /// What is declared as words to be read is proofread.
    fn words(self, text: &mut String, hint: &str, is_one_line: bool) {
        let (label, content) = (self.label, self.place.field.content());
        self.edit(text, |ui, cx, text| {
            let field = match content {
                Content::Label | Content::Prose | Content::Template => {
                    let edit =
                        ProseEdit::new(ui.make_persistent_id("words"), Markup::of(content), hint);
                    edit.one_line(is_one_line).show(ui, cx, text)
                }
                _ if is_one_line => widgets::text_line(ui, text, hint),
                _ => widgets::text_box(ui, text, hint),
            };
            field.accessible_name(label);
        });
    }

    /// A check box, with the words that say what it means when ticked.
    pub fn flag(self, value: &mut bool, meaning: &str) {
        self.edit(value, |ui, _, value| drop(ui.checkbox(value, meaning)));
    }

    pub fn number<N: Numeric + Debug>(self, value: &mut N, range: RangeInclusive<N>, unit: &str) {
        let label = self.label;
        self.inline(value, |ui, _, value| {
            drop(widgets::number(ui, value, range, unit).accessible_name(label))
        });
    }

    pub fn minutes(self, value: &mut u32) {
        let label = self.label;
        self.inline(value, |ui, _, value| drop(widgets::minutes(ui, value).accessible_name(label)));
    }

    /// Minutes, or none of them. `words` says what none means, then what some do.
    pub fn optional_minutes(self, value: &mut Option<u32>, words: [&str; 2], first: u32) {
        let label = self.label;
        self.inline(value, |ui, _, value| {
            pickers::optional_minutes(ui, label, value, words, first)
        });
    }

    /// A time of day, as a world file writes it.
    pub fn time(self, time: &mut String) {
        let label = self.label;
        self.inline(time, |ui, _, time| widgets::time_of_day(ui, label, time));
    }

    /// A time of day, or if it is left blank, what `none` says.
    pub fn optional_time(self, time: &mut Option<String>, none: &str) {
        let label = self.label;
        self.inline(time, |ui, _, time| widgets::optional_time_of_day(ui, label, time, none));
    }

    /// A moment from the start of the story on: by the clock if the world has one, or else in minutes.
    pub fn moment(self, minute: &mut u32) {
        let label = self.label;
        self.inline(minute, |ui, cx, minute| {
            widgets::moment(ui, label, cx.document.world().settings.clock(), minute)
        });
    }

    /// A number from -1 to 1.
    pub fn slider(self, value: &mut f32) {
        let label = self.label;
        self.edit(value, |ui, _, value| drop(widgets::bounded_slider(ui, label, value)));
    }

    pub fn choice<T: Clone + PartialEq + Debug>(self, value: &mut T, choices: &[(T, &str)]) {
        let label = self.label;
        self.edit(value, |ui, _, value| {
            widgets::choice(ui, label, value, choices);
        });
    }

    /// Yes, no, or whatever `default` describes.
    pub fn overriding(self, value: &mut Option<bool>, default: &str, inherited: bool) {
        let default = format!("{default} ({})", if inherited { "yes" } else { "no" });
        self.choice(value, &[(None, &default), (Some(true), "yes"), (Some(false), "no")]);
    }

    /// One of the world's things, by name.
    pub fn thing(self, kind: ItemKind, name: &mut String) {
        let label = self.label;
        self.inline(name, |ui, cx, name| pickers::thing(ui, cx, label, kind, name));
    }

    /// One of the world's things or none, which is called `none`.
    pub fn optional_thing(self, kind: ItemKind, name: &mut Option<String>, none: &str) {
        let label = self.label;
        self.inline(name, |ui, cx, name| pickers::optional_thing(ui, cx, label, kind, name, none));
    }

    /// Any number of the world's things.
    pub fn things(self, kind: ItemKind, names: &mut Vec<String>) {
        let label = self.label;
        self.inline(names, |ui, cx, names| pickers::things(ui, cx, label, kind, names));
    }

    pub fn script(self, script: &mut String) {
        let place = self.place;
        self.bare(script, |ui, cx, script| script_field(ui, cx, place, script));
    }

    pub fn effects(self, noun: &str, effects: &mut Vec<String>) {
        let place = self.place;
        self.edit(effects, |ui, cx, effects| {
            effect_list(ui, cx, place, place.field, noun, effects)
        });
    }
}

fn effect_list(
    ui: &mut Ui,
    cx: &mut Cx,
    owner: FieldPath,
    field: Field,
    noun: &str,
    effects: &mut Vec<String>,
) {
    let mut list = Reorder::new(ui.make_persistent_id(noun), effects.len());
    for (index, effect) in effects.iter_mut().enumerate() {
        let name = format!("{noun} {}", index + 1);
        let id = cx.document.entry_id(owner, List::of_effects(field), index);
        list.entry(ui, index, id, cx.navigation.is_jumping(), |ui, list| {
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                list.grip(ui, index, &name);
                ui.vertical(|ui| {
                    ui.set_width((ui.available_width() - 25.0).max(0.0));
                    let (place, before) = (owner.with(field.at(index)), effect.clone());
                    cx.navigation.receive_jump(ui, place);
                    script_field(ui, cx, place, effect);
                    if *effect != before {
                        cx.name_step(format!("Change {name}"));
                    }
                });
                if widgets::icon_button(ui, Icon::Close, &format!("Delete {name}")).clicked() {
                    list.request(ListChange::Remove(index));
                }
            });
        });
    }
    if let Some(change) = list.finish(ui) {
        change.apply(effects);
        cx.name_step(format!("{} {noun}", change.verb()));
    }
    if widgets::add_button(ui, noun).clicked() {
        let place = owner.with(field.at(effects.len()));
        cx.navigation.go(place);
        cx.fields.just_added = Some(place);
        effects.push(String::new());
        cx.name_step(format!("Add {noun}"));
    }
}

/// The chips that rehearsal and the survey have attached to a field.
pub(crate) fn show_marks(ui: &mut Ui, cx: &Cx, place: FieldPath) {
    for mark in cx.marks.at(place) {
        widgets::chip(ui, &mark.text, cx.theme.tone(mark.tone));
    }
}

/// Lists the problems of one field, under it.
pub fn show_problems_at(ui: &mut Ui, cx: &Cx, place: FieldPath) {
    // In a scope of its own, so that a problem coming or going leaves later controls their ids.
    let mut problems = cx.document.problems_at(place).peekable();
    if problems.peek().is_none() {
        return ui.skip_ahead_auto_ids(1);
    }
    ui.vertical(|ui| {
        for problem in problems {
            let text =
                RichText::new(sentences(&problem.message, problem.hint.as_deref())).size(12.5);
            ui.add(Label::new(text.color(cx.theme.tone(tone_of(problem.severity)).text)).wrap());
        }
    });
}

/// Offers to remove table entries whose key names nothing, and which so have no row.
pub(crate) fn orphaned_entries<T>(
    ui: &mut Ui,
    cx: &mut Cx,
    table: &mut IndexMap<String, T>,
    exists: impl Fn(&str) -> bool,
) {
    table.retain(|name, _| {
        let removed =
            !exists(name) && ui.button(format!("Remove the entry for “{name}”")).clicked();
        if removed {
            cx.name_step(format!("Remove the entry for {name}"));
        }
        !removed
    });
}
