//! The interface as JSON, so that a wrapper in another language only passes texts.

use std::error::Error;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Data, Deed, Host, Menu, Progress, Start, Until, Why};
use crate::player::{Action, Cover, Playthrough, Save, SaveError, View, digest};
use crate::world::Label;
use crate::{NamedChoice, Program, Severity, World, file};

const NO_WORLD: &str = "No world is open.";

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    Start(Start),
    Advance(Until),
    Menu,
    Pick(usize),
    Back,
    Choose(NamedChoice),
    Get(String),
    Set { what: String, value: Data },
    Run(String),
    Watch(String),
    Unwatch(String),
    Perform(Deed),
    Move { actor: String, stage: String },
    Why(usize),
    Save,
    Restore(String),
    // The rest drive a `Playthrough`.
    Play { version: String, seed: u32, save: Option<String> },
    Load(String),
    Act(Action),
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Nothing,
    Opened { title: String, errors: Vec<String> },
    Data(Data),
    Progress(Progress),
    Menu(Menu),
    Why(Why),
    Page(Box<Page>),
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Reply {
    Ok(Answer),
    Error(String),
}

/// All that a page draws and stores.
#[derive(Serialize)]
struct Page {
    cover: Cover,
    view: View,
    save: String,
    /// Why the save was not used, as the key of a label.
    refusal: Option<&'static str>,
    /// What to tell her, if the save was refused or could not go on as it was.
    notice: Option<String>,
    /// Whether the save that was passed in holds something that the reply's does not.
    keep_old: bool,
}

/// One world and its story, driven by the JSON requests of `docs/engine.md`.
///
/// Each reply is `{"ok": …}` or `{"error": "…"}`.
#[derive(Debug, Default)]
pub struct Session {
    program: Option<Arc<Program>>,
    /// A digest of the world's file.
    version: String,
    host: Option<Host>,
    playthrough: Option<Playthrough>,
}

impl Session {
    /// Opens the bytes of a `.storyworld` or of an author's file, in place of any world that was open.
    pub fn open(&mut self, bytes: &[u8]) -> String {
        let world = match bytes.starts_with(b"PK") {
            true => file::from_storyworld(bytes).map(|it| it.world).map_err(unopened),
            false => file::from_bytes(bytes).map_err(unopened),
        };
        reply(world.map(|world| self.set_world(world, bytes)))
    }

    /// Answers a request.
    pub fn call(&mut self, request: &[u8]) -> String {
        reply(parse(request).and_then(|request| self.answer(request)))
    }

    /// Opens the world of an exported page. The linker can then drop the readers of files.
    #[doc(hidden)]
    pub fn open_json(&mut self, bytes: &[u8]) -> String {
        reply(file::from_json(bytes).map_err(unopened).map(|world| self.set_world(world, bytes)))
    }

    /// The part of [`Self::call`] that an exported page needs.
    #[doc(hidden)]
    pub fn call_playthrough(&mut self, request: &[u8]) -> String {
        reply(parse(request).and_then(|request| self.answer_playthrough(request)))
    }

    fn set_world(&mut self, world: World, bytes: &[u8]) -> Answer {
        let program = Program::new(world);
        let errors = program.problems().iter().filter(|it| it.severity == Severity::Error);
        let errors =
            errors.map(|it| format!("{}: {}", program.world().describe(it.place), it.message));
        let opened =
            Answer::Opened { title: program.world().title.clone(), errors: errors.collect() };
        *self = Self { program: Some(program), version: digest(bytes), ..Self::default() };
        opened
    }

    fn answer(&mut self, request: Request) -> Outcome<Answer> {
        let program = self.program.clone().ok_or(NO_WORLD)?;
        let host = self.host.as_mut().ok_or("No story has been started.");
        let nothing = |()| Answer::Nothing;
        Ok(match request {
            Request::Start(start) => {
                self.host = Some(Host::start(program, self.version.clone(), &start)?);
                Answer::Nothing
            }
            Request::Advance(until) => Answer::Progress(host?.advance(until)),
            Request::Menu => Answer::Menu(host?.menu()?),
            Request::Pick(position) => host?.pick(position).map(nothing)?,
            Request::Back => host?.back().map(nothing)?,
            Request::Choose(choice) => host?.choose(&choice).map(nothing)?,
            Request::Get(script) => Answer::Data(host?.get(&script)?),
            Request::Set { what, value } => host?.set(&what, &value).map(nothing)?,
            Request::Run(effect) => host?.run(&effect).map(nothing)?,
            Request::Watch(script) => Answer::Data(host?.watch(&script)?),
            Request::Unwatch(script) => Answer::Data(Data::Bool(host?.unwatch(&script))),
            Request::Perform(deed) => host?.perform(&deed).map(nothing)?,
            Request::Move { actor, stage } => host?.move_actor(&actor, &stage).map(nothing)?,
            Request::Why(event) => Answer::Why(host?.why(event)?),
            Request::Save => Answer::Data(Data::Text(host?.save())),
            Request::Restore(save) => host?.restore(&save).map(nothing)?,
            Request::Play { .. } | Request::Load(_) | Request::Act(_) => {
                self.answer_playthrough(request)?
            }
        })
    }

    fn answer_playthrough(&mut self, request: Request) -> Outcome<Answer> {
        let program = self.program.clone().ok_or(NO_WORLD)?;
        let playthrough = self.playthrough.as_mut().ok_or("No playthrough has been started.");
        Ok(match request {
            Request::Play { version, seed, save } => {
                let (game, refusal) = match save.map(|save| resume(&program, &version, &save)) {
                    Some(Ok(game)) => (game, None),
                    other => {
                        (Playthrough::new(program, version, seed), other.and_then(Result::err))
                    }
                };
                let notice = game.notice();
                page(self.playthrough.insert(game), notice, refusal)
            }
            Request::Load(save) => {
                let game = playthrough?;
                match resume(&program, game.version(), &save) {
                    Ok(resumed) => {
                        *game = resumed;
                        page(game, game.notice(), None)
                    }
                    Err(refusal) => page(game, None, Some(refusal)),
                }
            }
            Request::Act(action) => {
                let game = playthrough?;
                game.act(action);
                page(game, None, None)
            }
            _ => return Err("This build of the engine has only playthroughs.".into()),
        })
    }
}

fn parse(request: &[u8]) -> Outcome<Request> {
    serde_json::from_slice(request)
        .map_err(|error| format!("Cannot read the request: {error}.").into())
}

fn unopened(error: impl Error) -> Box<dyn Error> {
    format!("Cannot open the world: {error}").into()
}

fn resume(program: &Arc<Program>, version: &str, save: &str) -> Result<Playthrough, SaveError> {
    Playthrough::resume(program.clone(), version.into(), &Save::from_json(save.as_bytes())?)
}

fn page(game: &Playthrough, notice: Option<String>, refusal: Option<SaveError>) -> Answer {
    let (cover, refusal) = (game.cover(), refusal.map(SaveError::label));
    let notice = notice.or(refusal.map(|label| cover.label(label).into()));
    Answer::Page(Box::new(Page {
        cover,
        view: game.view(),
        save: game.save().to_json(),
        refusal: refusal.map(Label::key),
        keep_old: notice.is_some(),
        notice,
    }))
}

fn reply(outcome: Outcome<Answer>) -> String {
    let reply = outcome.map_or_else(|error| Reply::Error(error.to_string()), Reply::Ok);
    serde_json::to_string(&reply).expect("a reply has only text for keys")
}
