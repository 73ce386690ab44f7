//! The engine's [`Session`] as a WebAssembly module. Each instance of the module holds one.
//!
//! JavaScript calls [`alloc_request`], writes at that address, and calls [`open_world`] or
//! [`handle_request`]. Those return the address of the reply, which is [`reply_len`] bytes long.

#![expect(unsafe_code, reason = "JavaScript calls these functions by name")]

use std::cell::RefCell;

use greenroom_engine::host::Session;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static SESSION: RefCell<Session> = RefCell::default();
}

fn respond(method: fn(&mut Session, &[u8]) -> String) -> *const u8 {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = SESSION.with_borrow_mut(|session| method(session, buffer)).into_bytes();
        buffer.as_ptr()
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn alloc_request(bytes: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(bytes, 0);
        buffer.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn open_world() -> *const u8 {
    respond(if cfg!(feature = "page") { Session::open_json } else { Session::open })
}

#[unsafe(no_mangle)]
pub extern "C" fn handle_request() -> *const u8 {
    respond(if cfg!(feature = "page") { Session::call_playthrough } else { Session::call })
}

#[unsafe(no_mangle)]
pub extern "C" fn reply_len() -> usize {
    BUFFER.with_borrow(Vec::len)
}
