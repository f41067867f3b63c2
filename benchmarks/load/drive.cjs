// Plays 100 tables over sockets for a few seconds, and prints what was stored: node drive.cjs KIND PORT RATE
// An order counts once its effect has reached the next player to act. RATE is orders a second in all; 0 is flat out.
const { io } = require("socket.io-client");
const WebSocket = require("ws");

const [kind, port, rate] = process.argv.slice(2);
const TABLES = 100, WARM_UP = 2000, TIMED = 5000, host = `127.0.0.1:${port}`;
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
const pick = (items) => items[Math.floor(Math.random() * items.length)];

/** Each kind opens a table, and gives a function that plays one order and says whether the game goes on. */
const tables = {
  async tablejudge() {
    const body = JSON.stringify({ game: "battlechess", seats: { red: "me", blue: "me" } });
    const { id, token } = await (await fetch(`http://${host}/api/tables`, { method: "POST", body })).json();
    const seen = {}, sockets = {};
    let check = () => {};
    const until = (condition) => new Promise((done) => (check = () => condition() && done()));
    for (const seat of ["red", "blue"]) {
      sockets[seat] = new WebSocket(`ws://${host}/api/tables/${id}/live?seat=${seat}`, ["tablejudge", token]);
      sockets[seat].on("message", (text) => {
        const message = JSON.parse(text);
        if (message.refused) throw new Error(text);
        if (message.view) seen[seat] = message;
        check();
      });
    }
    await until(() => seen.red && seen.blue);
    return async () => {
      const seat = seen.red.decision ? "red" : "blue", other = seat === "red" ? "blue" : "red";
      const { id, options } = seen[seat].decision;
      sockets[seat].send(JSON.stringify({ seat, decision: id, order: pick(options).order }));
      await until(() => seen[seat].ticket !== id && (seen[seat].decision || seen[other].decision || seen[other].result));
      if (seen[seat].result) Object.values(sockets).forEach((socket) => socket.close());
      return !seen[seat].result;
    };
  },
  async peer() {
    const id = Math.random().toString(36).slice(2), sockets = [];
    for (const player of ["0", "1"]) {
      const socket = io(`http://${host}/skirmish`, { transports: ["websocket"], forceNew: true });
      socket.emit("sync", id, player, undefined, 2);
      await new Promise((done) => socket.once("sync", done));
      sockets.push(socket);
    }
    let step = 0;
    return async () => {
      const playerID = String(step % 2), payload = { type: "fly", args: [step % 16, step % 64], playerID };
      sockets[playerID].emit("update", { type: "MAKE_MOVE", payload }, step++, id, playerID);
      await Promise.all(sockets.map((socket) => new Promise((done) => socket.once("update", done))));
      if (step === 250) sockets.forEach((socket) => socket.close()); // a random game of Battlechess is about this long
      return step < 250;
    };
  },
};

async function main() {
  const opened = [], waits = [], gap = Number(rate) && 1000 * TABLES / rate;
  while (opened.length < TABLES) opened.push(await tables[kind]());
  const from = performance.now() + WARM_UP;
  opened.forEach(async (play) => {
    for (let due = performance.now() + Math.random() * gap;; due += gap) {
      if (due > performance.now()) await sleep(due - performance.now());
      const sent = performance.now(), goesOn = await play();
      if (sent > from) waits.push(performance.now() - sent);
      if (!goesOn) play = await tables[kind]();
    }
  });
  await sleep(WARM_UP + TIMED);
  waits.sort((a, b) => a - b);
  console.log(JSON.stringify({ rate: waits.length * 1000 / TIMED, p99: waits[Math.floor(waits.length * 0.99)] }));
  process.exit();
}
main();
