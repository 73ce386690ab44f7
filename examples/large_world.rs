//! Prints a generated world: `cargo run --release --example large_world -- SCALE [SEED] > large.ron`

#[path = "../benches/large_world.rs"]
mod large_world;

fn main() -> Result<(), std::num::ParseIntError> {
    let number =
        |position, default| std::env::args().nth(position).map_or(Ok(default), |it| it.parse());
    let world = large_world::large_world(number(1, 1)?, number(2, 0)? as u64);
    print!("{}", greenroom_engine::file::to_ron(&world));
    Ok(())
}
