//! Reading, changing and watching the story's values, through its own script language.

use serde::{Deserialize, Serialize};

use super::{Error, Host};
use crate::ids::ScriptId;
use crate::player;
use crate::script::{Scope, Script, Shown, quote_name};
use crate::value::Value;
use crate::world::Type;

/// A value as a game sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a value must be a number, true, false, a name or null")]
pub enum Data {
    /// Nobody, or nothing.
    None,
    /// A condition or a status.
    Bool(bool),
    /// A number.
    Number(f32),
    /// A thing's name, or a text.
    Text(String),
    /// The names of several things. It can be read, but not set.
    #[serde(skip_deserializing)]
    List(Vec<String>),
}

/// A watched value that is not what it was.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The script that is watched.
    pub script: String,
    /// What it last gave.
    pub before: Data,
    /// What it gives now.
    pub after: Data,
}

#[derive(Debug)]
pub(super) struct Watch {
    source: String,
    script: Script,
    latest: Data,
}

fn script_error(script: &str, why: impl Into<String>) -> Error {
    Error::Script { script: script.into(), why: why.into() }
}

impl Host {
    /// Evaluates a script, such as `Ben.Timid_Bold` or `count(present(hall))`. `me` is the player.
    pub fn get(&self, script: &str) -> Result<Data, Error> {
        let value = self.value_of(&self.compile(script, None)?);
        value.map_err(|why| script_error(script, why))
    }

    /// Sets a Trait, a view, a Tie of one, a status or a variable, as the effect `set` does.
    pub fn set(&mut self, what: &str, value: &Data) -> Result<(), Error> {
        let value = match value {
            Data::None => "none".into(),
            Data::Bool(truth) => truth.to_string(),
            Data::Number(number) => number.to_string(),
            Data::Text(name) => quote_name(name),
            Data::List(_) => return Err(script_error(what, "a list cannot be set. Use `tie`.")),
        };
        self.run(&format!("set({what}, {value})"))
    }

    /// Runs any effect, such as `tie(Ben.grudges, Ann)`.
    pub fn run(&mut self, effect: &str) -> Result<(), Error> {
        self.require_unfinished()?;
        let script = self.compile(effect, Some(Type::Effect))?;
        let outcome = self.story.run_effect(&script);
        self.refresh_question();
        outcome.map_err(|why| script_error(effect, why + "."))
    }

    /// Has [`Self::advance`] report changes in a script's value, and gives its present value. While
    /// the script fails, that is [`Data::None`].
    pub fn watch(&mut self, source: &str) -> Result<Data, Error> {
        let script = self.compile(source, None)?;
        let latest = self.value_of(&script).unwrap_or(Data::None);
        self.unwatch(source);
        self.watches.push(Watch { source: source.into(), script, latest: latest.clone() });
        Ok(latest)
    }

    /// Stops watching a script. Says whether it was being watched.
    pub fn unwatch(&mut self, source: &str) -> bool {
        self.watches.extract_if(.., |watch| watch.source == source).count() > 0
    }

    pub(super) fn changes(&mut self) -> Vec<Change> {
        let mut changes = Vec::new();
        for position in 0..self.watches.len() {
            let after = self.value_of(&self.watches[position].script).unwrap_or(Data::None);
            let watch = &mut self.watches[position];
            if watch.latest != after {
                let before = std::mem::replace(&mut watch.latest, after.clone());
                changes.push(Change { script: watch.source.clone(), before, after });
            }
        }
        changes
    }

    /// After a change, the player's menu must offer what is possible now.
    pub(super) fn refresh_question(&mut self) {
        self.building.clear();
        self.story.recheck_reply();
        self.is_question_suspended |= self.story.suspend_question();
        self.resume_question();
        if self.story.is_asking() {
            player::reveal(&mut self.story, self.first_change);
        }
    }

    fn compile(&self, source: &str, gives: Option<Type>) -> Result<Script, Error> {
        let scope = Scope { gives, me: true, ..Scope::default() };
        let compiled = self.story.program().compile(&scope, source);
        if let Some(mistake) = compiled.analysis.diagnostics.first() {
            let hint = mistake.hint.iter().map(|hint| format!(" {hint}")).collect::<String>();
            return Err(script_error(source, format!("{}.{hint}", mistake.message)));
        }
        if gives.is_none() && compiled.analysis.types.last().is_some_and(|it| it.1 == Type::Effect)
        {
            return Err(script_error(source, "an effect has no value. Use `run`."));
        }
        let root = compiled.root.ok_or_else(|| script_error(source, "it is blank."))?;
        Ok(Script::new(ScriptId::default(), root))
    }

    fn value_of(&self, script: &Script) -> Result<Data, String> {
        Ok(match self.story.value_of(script) {
            Shown::Value(Value::None) => Data::None,
            Shown::Value(Value::Bool(truth)) => Data::Bool(truth),
            Shown::Value(Value::Number(number)) => Data::Number(number),
            Shown::Value(word) => Data::Text(self.story.name(word).into()),
            Shown::Text(text) => Data::Text(text),
            Shown::List(words) => Data::List(self.names(&words)),
            Shown::Failed(failure) => return Err(format!("{failure}.")),
        })
    }
}
