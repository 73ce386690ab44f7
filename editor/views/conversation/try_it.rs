//! Try it: the conversation played beside its page, and played again after each edit.

use std::sync::Arc;

use egui::{Button, RichText, ScrollArea, Ui};
use greenroom_authoring::conversation::{Picked, Trial, TrialEntry, likely_pair};
use greenroom_authoring::explanation::line_path;
use greenroom_authoring::rehearsal::Snapshot;
use greenroom_engine::Program;
use greenroom_engine::grammar::quoted;
use greenroom_engine::ids::{ActorId, VerbId};
use greenroom_engine::record::CutShort;
use greenroom_engine::world::{Item, WordKind};

use crate::Cx;
use crate::document::{Cached, Revision};
use crate::task::Background;
use crate::ui::theme;
use crate::ui::typesetting::Type;
use crate::ui::widgets::{self, Picker};

const TEXT_SIZE: f32 = 15.0;

#[derive(Default)]
pub(super) struct TryIt {
    /// The Subject and the object that the author has picked, by name.
    pair: [Option<String>; 2],
    likely_pair: Cached<Revision, [ActorId; 2]>,
    /// Those that no longer apply are kept, since the next keystroke may mend the page.
    picks: Vec<Picked>,
    /// Whether it is played at the rehearsal's moment, and not at the start.
    follows_rehearsal: bool,
    opens_all: bool,
    trial: Background<TrialKey, Trial>,
}

/// The world, the rehearsal if it is followed, the pair, the choices, and `opens_all`.
type TrialKey = (Revision, Option<SnapshotKey>, [ActorId; 2], Vec<Picked>, bool);

/// A snapshot of the rehearsal, compared by its address.
#[derive(Clone)]
struct SnapshotKey(Arc<Snapshot>);

impl PartialEq for SnapshotKey {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl TryIt {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, item: Item) {
        let (program, revision) = (cx.program(), cx.document.program_revision());
        let verb = VerbId::new(item.index);
        let title = |ui: &mut Ui, _: &mut Self| drop(ui.label(theme::strong("Try it")));
        widgets::header(ui, self, title, |ui, this| {
            if ui.add_enabled(!this.picks.is_empty(), Button::new("Start again")).clicked() {
                this.picks.clear();
            }
        });
        if item.index >= program.world().verbs.len() || program.conversation(verb).is_none() {
            ui.weak("As you write, the conversation is played here. Your choices are made again after each keystroke.");
            return;
        }
        let pair = ui.horizontal_wrapped(|ui| {
            let pair = self.cast(ui, &program, (verb, revision));
            let moment = cx.rehearsal.story().map(|it| format!(" ({})", it.time()));
            let moment = format!("where the rehearsal is{}", moment.unwrap_or_default());
            let choices = [(false, "at the start"), (true, &*moment)];
            widgets::choice(ui, "When it is tried", &mut self.follows_rehearsal, &choices);
            pair
        });
        let pair = pair.inner;
        ui.add_space(4.0);
        let snapshot = cx.rehearsal.snapshot().filter(|_| self.follows_rehearsal).cloned();
        // The rehearsal follows an edit a little later.
        let is_ready = snapshot.as_ref().is_none_or(|it| Arc::ptr_eq(it.story.program(), &program));
        let (moment, picks, opens_all) =
            (snapshot.map(SnapshotKey), self.picks.clone(), self.opens_all);
        let key = (revision, moment.clone(), pair, picks.clone(), opens_all);
        let play = move || {
            let story = moment.map_or_else(|| Trial::start(&program), |it| it.0.story.clone());
            Trial::play_from(story, verb, pair, &picks, opens_all)
        };
        let trial = match is_ready {
            true => self.trial.get(ui, cx.time_left(), key, play),
            false => self.trial.latest(),
        };
        let Some(trial) = trial else { return };
        let area = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
        let played = area.show(ui, |ui| {
            let picks = transcript(ui, cx, trial).or(menu(ui, cx, trial));
            closed_choices(ui, trial, &mut self.opens_all);
            picks
        });
        if let Some(picks) = played.inner {
            self.picks = picks;
            ui.request_repaint();
        }
    }

    fn cast(
        &mut self,
        ui: &mut Ui,
        program: &Program,
        (verb, revision): (VerbId, Revision),
    ) -> [ActorId; 2] {
        let mut pair = *self.likely_pair.get(revision, || likely_pair(program, verb));
        let cast = || program.start().cast().chain([ActorId::FATE]);
        let sides = 1 + usize::from(program.verb(verb).object().is_some());
        for (side, name) in ["Subject", "Object"].into_iter().enumerate().take(sides) {
            let chosen = self.pair[side].as_ref().and_then(|it| program.word(WordKind::Actor, it));
            pair[side] = chosen.and_then(|it| it.actor().ok()).unwrap_or(pair[side]);
            ui.weak(["as", "with"][side]);
            let current = program.name(pair[side]);
            if let Some(actor) =
                Picker::new(name, &current).pick(ui, cast(), |&it| program.name(it))
            {
                self.pair[side] = Some(program.name(actor).into());
                ui.request_repaint();
            }
        }
        pair
    }
}

/// Returns the choices before one that is clicked.
fn transcript(ui: &mut Ui, cx: &Cx, trial: &Trial) -> Option<Vec<Picked>> {
    let (mut choices, mut kept) = (0, None);
    ui.spacing_mut().item_spacing.y = 7.0;
    for (position, entry) in trial.entries.iter().enumerate() {
        let id = ui.make_persistent_id(position);
        match entry {
            TrialEntry::Paragraph(prose, tags) => {
                _ = widgets::virtualized(ui, id, false, |ui| {
                    Type::new(TEXT_SIZE, cx.theme.text).paragraphs(ui, prose);
                    if !tags.is_empty() {
                        ui.label(RichText::new(format!("# {}", tags.join("  # "))).small().weak());
                    }
                })
            }
            TrialEntry::Chosen(text) => {
                widgets::virtualized(ui, id, false, |ui| {
                    let label = RichText::new(format!("› {text}")).small().color(cx.theme.accent);
                    let button = ui.add(Button::new(label).frame(false).truncate());
                    if button.on_hover_text("Go back to this choice").clicked() {
                        kept = Some(trial.picks[..choices].to_vec());
                    }
                });
                choices += 1;
            }
        }
    }
    kept
}

/// Returns the choices up to one that is clicked.
fn menu(ui: &mut Ui, cx: &Cx, trial: &Trial) -> Option<Vec<Picked>> {
    let (program, mut picks) = (&trial.program, None);
    for failure in &trial.failures {
        ui.label(RichText::new(failure.replace(" > ", " › ")).size(12.5).color(cx.theme.bad.text));
    }
    ui.weak(match (trial.chooser, trial.cut_short) {
        (Some(chooser), _) => format!("{} chooses", program.name(chooser)),
        (_, Some(CutShort::AudienceLost)) => "It ends here, because its audience is lost.".into(),
        (_, Some(CutShort::Unable(actor))) => {
            format!("It ends here: {} cannot go on.", program.name(actor))
        }
        (_, Some(CutShort::StoryOver)) => "The story ends here.".into(),
        (_, Some(CutShort::Hijacked) | None) => "The conversation is over.".into(),
    });
    ui.spacing_mut().item_spacing.y = 4.0;
    for (position, (line, text)) in trial.menu.iter().enumerate() {
        widgets::virtualized(ui, ui.make_persistent_id(("choice", position)), false, |ui| {
            let share = cx.marks.share_at(line_path(program, *line)).unwrap_or_default();
            let label = RichText::new(text.as_str()).font(theme::serif(TEXT_SIZE, false, false));
            let button = Button::new(label).right_text(RichText::new(share).small().weak()).wrap();
            let button = ui.add(button.min_size(egui::vec2(ui.available_width(), 30.0)));
            if button.accessible_name(format!("Choose {text}")).clicked() {
                let picked = Picked::new(program, *line, (position, trial.menu.len()));
                picks = Some(trial.picks.iter().cloned().chain([picked]).collect());
            }
        });
    }
    picks
}

/// Says why each is closed, and lets the author try them even so.
fn closed_choices(ui: &mut Ui, trial: &Trial, opens_all: &mut bool) {
    for (position, (line, why)) in trial.closed.iter().enumerate() {
        widgets::virtualized(ui, ui.make_persistent_id(("closed", position)), false, |ui| {
            let title = quoted(&trial.program.line_title(*line));
            ui.label(RichText::new(format!("{title} is not open: {why}")).size(12.5).weak());
        });
    }
    if (*opens_all || !trial.closed.is_empty())
        && widgets::check(ui, opens_all, "open every choice").changed()
    {
        ui.request_repaint();
    }
}
