// boardgame.io on loopback, with a game of Battlechess's size that checks no rules: node peer.cjs PORT [FOLDER]
const { Server, FlatFile } = require("boardgame.io/server");

const [port, dir] = process.argv.slice(2);
const game = {
  name: "skirmish",
  setup: () => ({ at: [...Array(16).keys()], hands: [[1, 2, 3, 4, 5], [1, 2, 3, 4, 5]], deck: [...Array(58).keys()] }),
  moves: { fly: ({ G }, craft, square) => void (G.at[craft] = square) },
  turn: { minMoves: 1, maxMoves: 1 },
  playerView: ({ G, playerID }) => ({ at: G.at, hand: G.hands[playerID], deck: G.deck.length }),
};
Server({ games: [game], origins: [], db: dir ? new FlatFile({ dir }) : undefined })
  .run({ port: { port: Number(port), host: "127.0.0.1" } });
