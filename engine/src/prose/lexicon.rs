//! The English words that grammar has to know: open classes from WordNet, and closed ones as lists.

use std::borrow::Cow;
use std::sync::{LazyLock, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

/// What `engine/lexicon/words.txt` says of a word in its plain form. One that it lacks has no flags.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry(&'static str);

/// How often a word is a verb rather than a noun.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verbhood {
    Never,
    Unknown,
    Seldom,
    Often,
    Mostly,
    Always,
}

impl Entry {
    /// A compound goes by its last part.
    pub fn of(word: &str) -> Self {
        static ENTRIES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
            let mut words = include_str!("../../lexicon/words.txt").split_ascii_whitespace();
            std::iter::from_fn(|| words.next().zip(words.next())).collect()
        });
        let word = word.rsplit('-').next().unwrap_or_default();
        ENTRIES.get(&*listed_form(word)).copied().map(Self).unwrap_or_default()
    }

    pub fn verbhood(self) -> Verbhood {
        match self.0.bytes().next() {
            Some(b'V') => Verbhood::Always,
            Some(b'v') => Verbhood::Mostly,
            Some(b'e') => Verbhood::Often,
            Some(b'n') => Verbhood::Seldom,
            Some(b'N') => Verbhood::Never,
            _ => Verbhood::Unknown,
        }
    }

    pub fn is_verb(self) -> bool {
        self.verbhood() > Verbhood::Unknown
    }

    /// Whether someone can do it with no object.
    pub fn is_intransitive(self) -> bool {
        self.0.contains('i')
    }

    pub fn is_transitive(self) -> bool {
        self.0.contains('t')
    }

    /// Whether it can have a person as its object.
    pub fn takes_person(self) -> bool {
        self.0.contains('p')
    }

    /// Whether, as a noun, it is usually something that can be touched.
    pub fn is_concrete(self) -> bool {
        self.0.contains('c')
    }

    /// Whether, as a noun, it is never an artefact or a food.
    pub fn is_abstract(self) -> bool {
        !self.0.contains(['c', 'k'])
    }

    pub fn is_adjective(self) -> bool {
        self.0.contains('a')
    }
}

/// A word as the lists have it: in lower case, with a straight apostrophe.
fn listed_form(word: &str) -> Cow<'_, str> {
    match word.bytes().any(|byte| byte.is_ascii_uppercase() || !byte.is_ascii()) {
        true => word.to_ascii_lowercase().replace('’', "'").into(),
        false => word.into(),
    }
}

pub(super) struct Words {
    list: &'static str,
    set: OnceLock<FxHashSet<&'static str>>,
}

impl Words {
    pub const fn new(list: &'static str) -> Self {
        Self { list, set: OnceLock::new() }
    }

    /// Capitals make no difference.
    pub fn has(&self, word: &str) -> bool {
        let set = self.set.get_or_init(|| self.list.split_ascii_whitespace().collect());
        set.contains(&*listed_form(word))
    }
}

pub(super) fn is_determiner(word: &str) -> bool {
    static DETERMINERS: Words =
        Words::new("the a an his her their your my its our this these those some no every another");
    DETERMINERS.has(word)
}

/// Whether a word can stand between a subject and its verb.
pub(super) fn is_adverb(word: &str) -> bool {
    static OTHERS: Words = Words::new(
        "also always never only just still then now once again almost even soon often
        sometimes perhaps rather quite already merely first too alone instead thus nevertheless
        himself herself themself somehow later
        yourself itself ever not twice maybe indeed therefore however meanwhile nonetheless seldom
        thereupon likewise half very afterwards neither either both",
    );
    let is_listed_adverb = || !Entry::of(word).0.contains('x');
    OTHERS.has(word) || (word.len() > 3 && word.ends_with("ly") && is_listed_adverb())
}

/// Adverbs of two words.
pub(super) fn is_adverbial(first: &str, second: &str) -> bool {
    const PHRASES: [(&str, &[&str]); 7] = [
        ("at", &["last", "once", "first", "least", "length", "times"]),
        ("no", &["longer", "doubt", "sooner"]),
        ("of", &["course"]),
        ("in", &["turn", "fact", "vain", "return", "truth"]),
        ("all", &["but"]),
        ("once", &["more"]),
        ("for", &["once", "one"]),
    ];
    PHRASES.iter().any(|(it, rest)| it.eq_ignore_ascii_case(first) && rest.contains(&second))
}

pub(super) fn is_participle(word: &str) -> bool {
    static IRREGULAR: Words = Words::new(
        "been beaten become begun bitten blown broken chosen come done drawn driven drunk eaten
        fallen flown forbidden forgiven forgotten frozen given gone grown had hidden known lain
        ridden risen run rung seen shaken shown spoken stolen sung sunk sworn taken thrown torn
        woken worn written",
    );
    (word.len() > 3 && word.ends_with("ed") && !Entry::of(word).is_verb())
        || IRREGULAR.has(word)
        || PASTS.values().any(|past| *past == word)
}

/// Whether it is a verb's form in "ing", as "watching" is and "evening" is not meant to be.
pub(super) fn is_gerund(word: &str) -> bool {
    let Some(stem) = word.strip_suffix("ing").filter(|it| it.len() > 1) else { return false };
    let undoubled = &stem[..stem.floor_char_boundary(stem.len() - 1)];
    !is_one_of(&["evening", "morning", "string", "spring"], word)
        && [stem, &format!("{stem}e"), undoubled].iter().any(|it| Entry::of(it).is_verb())
}

pub(super) fn is_adjective(word: &str) -> bool {
    let has_suffix = |it: &&str| word.len() > it.len() + 2 && word.ends_with(it);
    let entry = Entry::of(word);
    entry.is_adjective()
        || (entry.0.is_empty()
            && ["ous", "ful", "less", "ish", "ble", "ive"].iter().any(has_suffix))
}

static PASTS: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    IRREGULAR.split_ascii_whitespace().filter_map(|pair| pair.split_once(':')).collect()
});

/// The past of a verb with no prefix, if it is irregular.
pub(super) fn past_of(root: &str) -> Option<&'static str> {
    PASTS.get(root).copied()
}

/// A linear search, for very short lists.
pub(super) fn is_one_of(few: &[&str], word: &str) -> bool {
    few.iter().any(|it| it.eq_ignore_ascii_case(word))
}

/// What joins another verb to the same subject.
pub(super) static JOINERS: Words = Words::new("and but or then yet so nor");

/// What begins a clause within another.
pub(super) static SUBORDINATORS: Words = Words::new(
    "that as while when whenever where wherever because until
    till if unless though although before after since whether how why what once than who which whom
    whatever whoever whichever whilst whereas whereupon",
);

/// Verbs that a clause may follow with no "that".
pub(super) static REPORTING: Words = Words::new(
    "say says think thinks know knows hope hopes believe believes
    swear swears claim claims insist insists suspect suspects fear fears wish wishes admit admits
    realise realises realize realizes suppose supposes sure certain means learn learns
    notice notices decide decides remember remembers discover discovers pretend pretends
    see sees hear hears find finds feel feels guess guesses doubt doubts assume assumes imagine
    imagines reckon reckons seems glad sorry afraid",
);

pub(super) static PREPOSITIONS: Words = Words::new(
    "about above across against among around at behind below beneath
    beside between beyond by for from in inside into like near of off on onto over past round through
    to toward towards under upon with within without",
);

pub(super) static PRONOUNS: Words = Words::new(
    "he she it they we you i there nobody nothing someone something
    everyone everything",
);

pub(super) static OBJECT_PRONOUNS: Words =
    Words::new("him them it you me us himself herself itself");

/// What can follow a verb with no object, and cannot be a noun that another is joined to.
pub(super) static PARTICLES: Words = Words::new(
    "up down out in off on over away back aside around round about along ahead apart forward
    forwards backward backwards inside outside upstairs downstairs indoors outdoors home here there
    past by through near closer nearer together aloud hard fast well sideways",
);

pub(super) static MODALS: Words = Words::new(
    "can cannot can't could couldn't will won't would wouldn't shall should shouldn't must mustn't
    may might did didn't had hadn't ought",
);

pub(super) static QUESTION_WORDS: Words =
    Words::new("who whom whose what which where when why how");

/// Verbs whose object may be followed by a question: "asks Tom who is there".
pub(super) static ASKING: Words = Words::new(
    "ask asks asked asking tell tells told telling show shows showed showing remind reminds
    teach teaches inform informs warn warns advise advises",
);

/// Places that one is on, and not in.
pub(super) static SURFACES: Words = Words::new(
    "balcony battlements beach boardwalk bridge coast deck farm floor foredeck gangway green heath
    hill hillside island jetty landing lawn ledge moor patio pavement pier platform porch promenade
    quarterdeck quay ramparts riverbank road roof rooftop shore sidewalk stage staircase stairs
    steps terrace towpath veranda verandah wharf train",
);

/// A full stop after one of these ends no sentence.
pub(super) static TITLES: Words = Words::new(
    "mr mrs ms mx dr st prof rev capt col lt sgt gen insp mme mlle messrs mt vs viz cf approx",
);

/// Words that end in "s" and are never verbs.
pub(super) static NOT_VERBS: Words = Words::new(
    "as his its this hers theirs yours ours yes always perhaps
    sometimes upstairs downstairs indoors outdoors besides whereas sideways news",
);

/// Verbs that tag a line of dialogue.
pub(super) static SPEECH: Words = Words::new(
    "says asks replies answers cries whispers murmurs mutters shouts
    snaps adds calls demands exclaims hisses breathes repeats insists begs pleads growls roars
    stammers sobs wonders inquires enquires retorts protests tells yells screams gasps agrees",
);

/// Verbs of several syllables that double their last letter.
pub(super) static STRESSED_LAST: Words = Words::new(
    "abet abhor acquit admit commit compel concur confer control
    defer deter dispel eavesdrop emit equip excel expel incur infer kidnap occur omit outwit patrol
    permit prefer propel rebel rebut recur refer regret repel submit transfer transmit unpin unwrap
    unzip worship",
);

const IRREGULAR: &str = "arise:arose awake:awoke bear:bore beat:beat become:became
    befall:befell begin:began behold:beheld bend:bent beseech:besought bet:bet bid:bid bind:bound
    bite:bit bleed:bled blow:blew break:broke bring:brought build:built burst:burst buy:bought
    cast:cast catch:caught choose:chose cling:clung come:came cost:cost creep:crept cut:cut
    deal:dealt dig:dug do:did draw:drew drink:drank drive:drove dwell:dwelt eat:ate fall:fell
    feed:fed feel:felt fight:fought find:found flee:fled fling:flung fly:flew forbid:forbade
    forget:forgot forgive:forgave forsake:forsook freeze:froze get:got give:gave go:went
    grind:ground grow:grew hang:hung hear:heard hide:hid hit:hit hold:held hurt:hurt keep:kept
    kneel:knelt know:knew lay:laid lead:led leap:leapt leave:left lend:lent let:let light:lit
    lose:lost make:made mean:meant meet:met pay:paid put:put quit:quit read:read ride:rode
    ring:rang rise:rose run:ran say:said see:saw seek:sought sell:sold send:sent set:set
    shake:shook shed:shed shine:shone shoot:shot shrink:shrank shut:shut sing:sang sink:sank sit:sat
    slay:slew sleep:slept slide:slid sling:slung slink:slunk slit:slit speak:spoke speed:sped
    spend:spent spin:spun spit:spat split:split spread:spread spring:sprang stand:stood steal:stole
    stick:stuck sting:stung stride:strode strike:struck strive:strove swear:swore sweep:swept
    swim:swam swing:swung take:took teach:taught tear:tore tell:told think:thought throw:threw
    thrust:thrust tread:trod wake:woke wear:wore weave:wove weep:wept win:won wind:wound
    wring:wrung write:wrote relay:relayed";
