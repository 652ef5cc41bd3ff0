/**
 * The default firefight as a plain JavaScript loop, counting only wins and turns.
 * It is sent to a worker as text, so it uses nothing outside itself.
 * @param {{ ceA: number, mrA: number, ceB: number, mrB: number, cohesion: number, fights: number }} values
 */
export function plainLoop({ ceA, mrA, ceB, mrB, cohesion, fights }) {
  const d100 = () => Math.floor(Math.random() * 100) + 1;
  /** @type {(hits: number, morale: number) => boolean} */
  const breaks = (hits, morale) => hits >= 2 * cohesion || (hits > cohesion && d100() > morale);
  let wins = 0;
  let turns = 0;
  const started = performance.now();
  for (let fight = 0; fight < fights; fight++) {
    let onA = 0;
    let onB = 0;
    for (;;) {
      turns++;
      onB += Math.max(0, Math.floor((ceA - d100()) / 10));
      if (breaks(onB, mrB)) {
        wins++;
        break;
      }
      onA += Math.max(0, Math.floor((ceB - d100()) / 10));
      if (breaks(onA, mrA)) break;
    }
  }
  return { rate: (fights / (performance.now() - started)) * 1000, p: wins / fights, turns: turns / fights };
}
