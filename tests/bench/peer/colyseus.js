// The peer: Colyseus.   Run: node colyseus.js memory|postgres|postgres-grouped
// Moves are broadcast as messages. Schema state sync is left out: it would add its 50 ms patch tick.
const { check } = require('./game');
const PORT = Number(process.env.PORT ?? 25102);
const [storage = 'memory', role] = process.argv.slice(2);

/** Not what Colyseus users get by default: one INSERT for all the moves that are waiting. */
function groupCommit(pool) {
  const text = 'insert into peer_colyseus (match_id, seq, data) select * from unnest($1::uuid[], $2::int[], $3::bytea[])';
  let waiting = [], busy = false;
  async function drain() {
    while (waiting.length) {
      const rows = waiting;
      waiting = [];
      await pool.query({ name: 'append', text, values: ['id', 'seq', 'data'].map((key) => rows.map((row) => row[key])) });
      for (const row of rows) row.resolve();
    }
    busy = false;
  }
  return (id, event) => new Promise((resolve) => {
    waiting.push({ id, seq: event.seq, data: Buffer.from(JSON.stringify(event)), resolve });
    if (!busy) { busy = true; setImmediate(drain); }
  });
}

async function serve() {
  const { randomUUID } = require('node:crypto');
  const { Room, Server } = require('@colyseus/core');
  const { WebSocketTransport } = require('@colyseus/ws-transport');
  let append = null;
  if (storage !== 'memory') {
    const pool = new (require('pg').Pool)({ connectionString: process.env.PG_URL, max: 10 });
    await pool.query(`drop table if exists peer_colyseus; create table peer_colyseus
      (match_id uuid, seq int, data bytea, at timestamptz default now(), primary key (match_id, seq))`);
    const text = 'insert into peer_colyseus (match_id, seq, data) values ($1, $2, $3)';
    append = (id, event) => pool.query({ name: 'append', text, values: [id, event.seq, Buffer.from(JSON.stringify(event))] });
    if (storage === 'postgres-grouped') append = groupCommit(pool);
  }

  class WordRoom extends Room {
    maxClients = 2;
    onCreate() {
      this.setPatchRate(null);
      this.onMessage('start', async () => {
        this.match = { id: randomUUID(), owners: Array(25).fill(0), played: [] };
        await this.commit({ seq: 0 });
      });
      this.onMessage('move', async (client, { seq, cells }) => {
        const { owners, played } = this.match, seat = client.userData;
        const word = seq === played.length + 1 && seat === played.length % 2 && check(cells, played);
        if (!word) return client.send('rejected', { seq });
        played.push(word);
        for (const c of cells) owners[c] = seat + 1;
        await this.commit({ seq, seat, word, cells });
      });
    }
    onJoin(client, { seat }) { client.userData = seat; }
    async commit(event) {
      if (append) await append(this.match.id, event);
      this.broadcast('event', event);
    }
  }

  const server = new Server({ transport: new WebSocketTransport(), greet: false });
  server.define('words', WordRoom);
  await server.listen(PORT, '127.0.0.1');
}

async function load() {
  const WebSocket = require('ws');
  const { pack, unpackMultiple } = require('msgpackr');
  const { Inbox, measure, post, startServer } = require('./harness');
  const [JOIN_ROOM, ROOM_DATA] = [10, 13];
  const pids = { node: await startServer(process.execPath, [__filename, storage, 'serve'], PORT) };
  if (storage !== 'memory') pids.postgres = process.env.PG_PID;

  const connect = ({ processId, roomId, sessionId }) => new Promise((resolve) => {
    const socket = new WebSocket(`ws://127.0.0.1:${PORT}/${processId}/${roomId}?sessionId=${sessionId}`, { perMessageDeflate: false });
    const send = (type, body) => socket.send(Buffer.concat([Buffer.of(ROOM_DATA), pack(type), pack(body)]));
    const player = { socket, send, inbox: new Inbox() };
    socket.on('message', (data) => {
      if (data[0] === JOIN_ROOM) { socket.send(Buffer.of(JOIN_ROOM)); resolve(player); }
      if (data[0] !== ROOM_DATA) return;
      const [type, event] = unpackMultiple(data.subarray(1));
      if (type !== 'event') throw new Error(`move ${event.seq} was rejected`);
      player.inbox.arrived(event.seq);
    });
  });

  await measure({ peer: 'colyseus', storage }, pids, async () => {
    const first = await post(PORT, '/matchmake/create/words', { seat: 0 });
    const second = await post(PORT, `/matchmake/joinById/${first.roomId}`, { seat: 1 });
    const players = await Promise.all([first, second].map(connect));
    return {
      start() { players[0].send('start', {}); return Promise.all(players.map((player) => player.inbox.wait(0))); },
      move(i, seq, cells) { players[i].send('move', { seq, cells }); return players[1 - i].inbox.wait(seq); },
      close: () => players.forEach((player) => player.socket.close()),
    };
  });
}

role === 'serve' ? serve() : load();
