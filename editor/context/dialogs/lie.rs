//! The dialog that adds a lie: who says what to whom, and what it is called thereafter.

use egui::{TextEdit, Ui};
use greenroom_authoring::edit::{self, Lie, Listener, Occasion, Predicate};
use greenroom_authoring::moments;
use greenroom_engine::clock::Minute;
use greenroom_engine::grammar::first_few;
use greenroom_engine::prose::past_tense;
use greenroom_engine::world::{ItemKind, Socket, Travel, Verb, WordChoice, WordKind};
use greenroom_engine::{Program, World};

use super::Dialog;
use crate::Cx;
use crate::task::Background;
use crate::ui::{Tone, dialog, widgets};

struct AddLie {
    /// Its name is blank until the author types one.
    lie: Lie,
    /// The time that it speaks of, as typed.
    time: String,
    /// Who knows better than the lie as it stands.
    witnesses: Background<Lie, Option<Vec<String>>>,
}

pub fn is_possible(cx: &Cx) -> bool {
    let world = cx.document.world();
    !world.actors.is_empty() && !world.stages.is_empty()
}

/// The teller is the Actor whose form is showing, or else the first who is not the player.
pub fn show(cx: &mut Cx) {
    let (world, program) = (cx.world(), cx.program());
    let shown = cx.navigation.item().filter(|item| item.kind == ItemKind::Actor);
    let mut cast = world.names(ItemKind::Actor);
    let teller = (shown.and_then(|item| world.name_of(item)))
        .or_else(|| cast.find(|&name| Some(name) != world.protagonist.as_deref()))
        .or(world.protagonist.as_deref());
    let (Some(teller), Some(stage)) = (teller, world.stages.first()) else { return };
    let minute = moments::of_timetable(&program).first().copied().unwrap_or(-60);
    let player = world.protagonist.clone().filter(|player| player != teller);
    let lie = Lie {
        name: String::new(),
        teller: teller.into(),
        subject: teller.into(),
        predicate: Predicate::WasAt(Occasion { stage: stage.name.clone(), minute }),
        is_denial: false,
        listener: player.map_or(Listener::Everyone, Listener::Actor),
        own_words: String::new(),
        can_be_checked: true,
    };
    let time = program.clock().time_at(minute).to_string();
    cx.open_dialog(AddLie { lie, time, witnesses: Background::default() });
}

/// A list of names, with some other entries in front.
fn pick<T: Clone + PartialEq>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    others: &[(T, &str)],
    names: impl Iterator<Item = impl AsRef<str>>,
    wrap: fn(String) -> T,
) -> bool {
    let names: Vec<_> = names.collect();
    let named = names.iter().map(|name| (wrap(name.as_ref().into()), name.as_ref()));
    widgets::choice(ui, label, value, &others.iter().cloned().chain(named).collect::<Vec<_>>())
}

/// The things that can fill a socket of a claim, and what it says if none does.
fn words_for(kind: WordKind) -> Option<(ItemKind, &'static str)> {
    match kind {
        WordKind::Actor => Some((ItemKind::Actor, "someone")),
        WordKind::Prop => Some((ItemKind::Prop, "something")),
        WordKind::Stage => Some((ItemKind::Stage, "somewhere")),
        _ => None,
    }
}

impl AddLie {
    /// "was in", "was not in", "stole the fund", "never stole the fund".
    fn pick_predicate(&mut self, ui: &mut Ui, world: &World, program: &Program) {
        let system = [&world.settings.opening, &world.settings.ending];
        let is_deed = |verb: &&Verb| {
            verb.travel == Travel::Stays
                && !system.iter().any(|it| it.as_ref() == Some(&verb.name))
                && verb.sockets.iter().all(|it| it.kind() != WordKind::Event)
        };
        let mut entries =
            vec![((None, false), "was in".to_owned()), ((None, true), "was not in".into())];
        for verb in world.verbs.iter().map(AsRef::as_ref).filter(is_deed) {
            let (name, past) = (Some(&*verb.name), past_tense(&verb.name));
            entries
                .extend([((name, false), past.clone()), ((name, true), format!("never {past}"))]);
        }
        let choices: Vec<_> = entries.iter().map(|(entry, label)| (*entry, &**label)).collect();
        let was = match &self.lie.predicate {
            Predicate::WasAt(_) => None,
            Predicate::Did { verb, .. } => world.verb(verb).map(|it| &*it.name),
        };
        let mut chosen = (was, self.lie.is_denial);
        if !widgets::choice(ui, "What is said", &mut chosen, &choices) {
            return;
        }
        self.lie.is_denial = chosen.1;
        self.lie.predicate = match chosen.0.and_then(|name| world.verb(name)) {
            Some(verb) => {
                let (words, occasion) = as_in_timetable(world, program, verb);
                let occasion = occasion.filter(|_| !self.lie.is_denial);
                if let Some(it) = &occasion {
                    self.time = program.clock().time_at(it.minute).to_string();
                }
                Predicate::Did { verb: verb.name.clone(), words, occasion }
            }
            None if was.is_none() => return,
            None => {
                let stage = world.names(ItemKind::Stage).next().unwrap_or_default();
                Predicate::WasAt(at_typed_time(program, stage.into(), &self.time))
            }
        };
    }

    /// Says who could contradict it.
    fn witnesses(&mut self, ui: &mut Ui, cx: &mut Cx) {
        // Its wording makes no difference, so typing does not work it out again.
        let key = Lie { name: String::new(), own_words: String::new(), ..self.lie.clone() };
        let (lie, program) = (key.clone(), cx.program());
        let find = move || lie.who_knows_better(program);
        let Some(found) = self.witnesses.get(ui, cx.time_left(), key, find) else {
            return drop(ui.weak("…"));
        };
        match found.as_deref() {
            None => ui.weak("That depends on what happens in the story."),
            Some([]) => ui.colored_label(
                ui.visuals().warn_fg_color,
                "Nobody else, so nobody can contradict it. The Timetable can give it a witness.",
            ),
            Some([only]) => ui.label(format!("Only {only}, so it is one word against another.")),
            Some(names) => ui.label(format!("{} could each contradict it.", first_few(names, 5))),
        };
    }

    /// Returns whether the time, if there is one, can be read.
    fn statement(&mut self, ui: &mut Ui, world: &World, program: &Program) -> bool {
        let cast = world.names(ItemKind::Actor);
        pick(ui, "Whom it is about", &mut self.lie.subject, &[], cast, |it| it);
        self.pick_predicate(ui, world, program);
        let stages = world.names(ItemKind::Stage);
        let occasion = match &mut self.lie.predicate {
            Predicate::Did { verb, words, occasion } => {
                for (socket, word) in world.verb(verb).iter().flat_map(|it| &it.sockets).zip(words)
                {
                    if let Some((kind, unsaid)) = words_for(socket.kind()) {
                        pick(ui, socket.name(), word, &[(None, unsaid)], world.names(kind), Some);
                    }
                }
                let mut stage = occasion.as_ref().map(|it| it.stage.clone());
                ui.weak("in");
                if pick(ui, "Where", &mut stage, &[(None, "any place")], stages, Some) {
                    *occasion = stage.map(|stage| match occasion.take() {
                        Some(old) => Occasion { stage, ..old },
                        None => at_typed_time(program, stage, &self.time),
                    });
                }
                occasion.as_mut()
            }
            Predicate::WasAt(occasion) => {
                pick(ui, "Where", &mut occasion.stage, &[], stages, |it| it);
                Some(occasion)
            }
        };
        occasion.is_none_or(|it| time_field(ui, program, &mut self.time, &mut it.minute))
    }
}

fn at_typed_time(program: &Program, stage: String, time: &str) -> Occasion {
    Occasion {
        stage,
        minute: moments::meanings(program, time).first().copied().unwrap_or_default(),
    }
}

/// Returns whether the time can be read.
fn time_field(ui: &mut Ui, program: &Program, time: &mut String, minute: &mut Minute) -> bool {
    ui.weak("at");
    let field = ui.add(TextEdit::singleline(time).desired_width(80.0));
    let is_changed = field.accessible_name("At what time").changed();
    let meanings = moments::meanings(program, time);
    *minute = meanings.first().copied().filter(|_| is_changed).unwrap_or(*minute);
    let side = |&it: &_| (it, if it < 0 { "before the story" } else { "during the story" });
    let days: Vec<_> = meanings.iter().map(side).collect();
    if !days.is_empty() {
        widgets::choice(ui, "Which day", minute, &days);
    }
    !days.is_empty()
}

/// A false version of a deed in the Timetable most likely keeps its words, its place and its time.
fn as_in_timetable(
    world: &World,
    program: &Program,
    verb: &Verb,
) -> (Vec<Option<String>>, Option<Occasion>) {
    let row = world.timetable.iter().find(|row| row.verb.as_ref() == Some(&verb.name));
    let named = |kind, script: &str| {
        world.names(kind).find(|name| *name == script.trim().trim_matches('`')).map(String::from)
    };
    let word = |socket: &Socket| match row?.words.get(socket.name())? {
        WordChoice::Is(script) => named(words_for(socket.kind())?.0, script),
        _ => None,
    };
    let occasion = row.and_then(|row| {
        let (minute, _) = row.span(program.clock()).ok()?;
        Some(Occasion { stage: named(ItemKind::Stage, &row.stage)?, minute })
    });
    (verb.sockets.iter().map(word).collect(), occasion)
}

impl Dialog for AddLie {
    fn width(&self) -> f32 {
        680.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let (world, program) = (cx.world(), cx.program());
        let cast = || world.names(ItemKind::Actor);
        dialog::title(ui, "Add a lie");
        widgets::row(ui, "Who", "Who makes it up.", |ui| {
            let is_about_herself = self.lie.subject == self.lie.teller;
            if pick(ui, "Who lies", &mut self.lie.teller, &[], cast(), |it| it) && is_about_herself
            {
                self.lie.subject.clone_from(&self.lie.teller);
            }
        });
        let help =
            "Whoever saw otherwise knows better. The Timetable says where everyone really was.";
        let row = widgets::row(ui, "Says that", help, |ui| {
            ui.horizontal_wrapped(|ui| self.statement(ui, &world, &program)).inner
        });
        widgets::row(ui, "Knows better", "Who could contradict it as the story begins.", |ui| {
            ui.horizontal_wrapped(|ui| self.witnesses(ui, cx))
        });
        widgets::row(ui, "To", "Others who are there overhear it.", |ui| {
            ui.horizontal_wrapped(|ui| {
                let others = [(Listener::Everyone, "everyone"), (Listener::Nobody, "nobody yet")];
                let names = cast().filter(|&name| name != self.lie.teller);
                pick(ui, "Who is told", &mut self.lie.listener, &others, names, Listener::Actor);
                ui.weak(match self.lie.listener {
                    Listener::Nobody => "Have it told in a conversation, or by any effect.",
                    _ => "at the first free moment together. Anyone there hears it too.",
                });
            })
        });
        if self.lie.listener != Listener::Nobody {
            let help = "What the liar says aloud. The player's journal keeps the plain claim too.";
            widgets::row(ui, "Own words", help, |ui| {
                let hint = "Left blank, it is put plainly";
                widgets::text_line(ui, &mut self.lie.own_words, hint).accessible_name("Own words");
            });
        }
        let likely = self.lie.likely_name(&world);
        widgets::row(ui, "Call it", "Conditions and effects offer it by this name.", |ui| {
            widgets::text_line(ui, &mut self.lie.name, &likely).accessible_name("Call it");
        });
        if world.protagonist.is_some() {
            let help = "Adds the Verb “ask about”. Whoever knows better says so.";
            widgets::row(ui, "Catching it", help, |ui| {
                let text = "the player can ask anyone about what she has heard";
                widgets::check(ui, &mut self.lie.can_be_checked, text)
            });
        }
        let name = Some(self.lie.name.trim()).filter(|it| !it.is_empty()).unwrap_or(&likely);
        let mistake =
            match edit::check_name(&world, ItemKind::Variable.at(world.variables.len()), name) {
                Err(why) => Some(why.to_string()),
                Ok(()) if !row.inner => Some("Write the time like 6 pm, 18:20 or midnight.".into()),
                Ok(()) if self.lie.listener == Listener::Actor(self.lie.teller.clone()) => {
                    Some("Choose who is told.".into())
                }
                Ok(()) => None,
            };
        if let Some(mistake) = &mistake {
            ui.colored_label(ui.visuals().warn_fg_color, mistake);
        }
        dialog::buttons(ui, |ui| {
            if dialog::accept_if(ui, mistake.is_none(), "Add the lie") {
                let can_be_checked = self.lie.can_be_checked && world.protagonist.is_some();
                let lie = Lie { name: name.into(), can_be_checked, ..self.lie.clone() };
                cx.document.edit(format!("Add {name}"), |world| lie.add_to(world, program.clock()));
                let teller = &lie.teller;
                let news = format!(
                    "Added “{name}”. It is among {teller}'s Lies, and menus offer it by name."
                );
                cx.notify(Tone::Good, news);
            }
            dialog::dismiss(ui, "Cancel");
        });
    }
}
