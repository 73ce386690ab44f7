//! The WebAssembly engine that exports carry, against the native one.

use std::io::Read;

use flate2::read::GzDecoder;
use serde_json::Value;
use wasmi::{Engine, Instance, Module, Store};

use crate::prelude::*;

struct WebEngine {
    store: Store<()>,
    instance: Instance,
}

impl WebEngine {
    fn new() -> Self {
        let engine = Engine::default();
        let mut wasm = Vec::new();
        GzDecoder::new(greenroom_web::GZIPPED_WASM).read_to_end(&mut wasm).unwrap();
        let module = Module::new(&engine, &wasm).unwrap();
        let mut store = Store::new(&engine, ());
        Self { instance: Instance::new(&mut store, &module, &[]).unwrap(), store }
    }

    fn call(&mut self, name: &str, arguments: impl wasmi::WasmParams) -> usize {
        let function = self.instance.get_typed_func::<_, u32>(&self.store, name).unwrap();
        function.call(&mut self.store, arguments).unwrap() as usize
    }

    fn ask(&mut self, request: Value) -> Value {
        self.send("handle_request", &request.to_string())
    }

    fn send(&mut self, entry: &str, request: &str) -> Value {
        let memory = self.instance.get_memory(&self.store, "memory").unwrap();
        let address = self.call("alloc_request", request.len() as u32);
        memory.write(&mut self.store, address, request.as_bytes()).unwrap();
        let (start, length) = (self.call(entry, ()), self.call("reply_len", ()));
        serde_json::from_slice(&memory.data(&self.store)[start..][..length]).unwrap()
    }
}

#[test]
#[ignore = "fails from any change to the engine until embed/wasm/rebuild is run, so .ci/web runs it"]
fn it_tells_the_same_stories_word_for_word() {
    let mut web = WebEngine::new();
    for path in ["samples/the-letter.ron", "tests/worlds/ferry.stw"] {
        let world = file::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap().world;
        web.send("open_world", &serde_json::to_string(&world).unwrap());
        let mut native = Playthrough::new(Program::new(world), "1".into(), 0);
        let mut reply = web.ask(json!({"play": {"version": "1", "seed": 0}}));
        let mut endings = 0;
        for step in 0.. {
            let view = native.view();
            let save = native.save().to_json();
            let expected = json!({
                "cover": native.cover(), "view": view, "save": save,
                "refusal": null, "notice": null, "keep_old": false,
            });
            assert_eq!(reply["ok"], expected, "{path}, step {step}");
            endings += u32::from(view.ending.is_some());
            let action = match view.menu {
                _ if endings == 8 => break,
                None => Action::Restart(endings),
                Some(_) if step % 23 == 22 => Action::Undo,
                Some(menu) => Action::Pick((step * step / 3 + step) % menu.entries.len()),
            };
            assert!(step < 5000, "{path} does not end");
            native.act(action);
            reply = web.ask(json!({"act": action}));
        }
    }
}
