// Stands in for the page's WebSocket. A test calls `hear` with the host's messages, and reads `sent`.

let socket;
globalThis.sent = [];
globalThis.hear = (messages) => messages.forEach((each) => socket.onmessage({ data: JSON.stringify(each) }));
globalThis.WebSocket = class {
  constructor() {
    socket = this;
    setTimeout(() => this.onopen());
    this.pings = setInterval(() => hear([{ kind: "ping", sent: 0, round_trip_us: 120_000 }]), 500);
  }
  send(text) {
    const message = JSON.parse(text);
    if (!["pong", "hello", "fetch"].includes(message.kind)) sent.push(message);
  }
  close() {
    clearInterval(this.pings);
  }
};
