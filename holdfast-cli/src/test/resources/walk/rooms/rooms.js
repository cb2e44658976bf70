// A room planner with planted bugs, each of which needs another kind of action.
const ROOMS = { Attic: 4, Library: 8, Orangery: 16 };
const RESERVED = ["Fire drill", "Board meeting"];
const byId = (id) => document.getElementById(id);
const bookings = JSON.parse(localStorage.bookings ?? "[]");
let room, week = 1, deleted;

function show(tab) {
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== tab;
}

function draw() {
  localStorage.bookings = JSON.stringify(bookings);
  const fitting = Object.keys(ROOMS).filter((name) => ROOMS[name] >= byId("seats").value);
  byId("room-list").innerHTML = fitting
    .map((name) => `<li class="room" data-room="${name}">${name} <button class="pick">Pick</button>`)
    .join("");
  byId("bookings").innerHTML = bookings
    .map((booking, index) => `<li class="booking" data-index="${index}"><span class="grip">::</span>
      ${booking.room} <span class="tools"><button class="delete">Delete</button></span>`)
    .join("");
  byId("week").textContent = week;
  return fitting;
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.tab) show(target.dataset.tab);
  if (target.matches(".pick")) {
    room = target.parentNode.dataset.room;
    show("what");
  }
  if (target.matches(".delete") && confirm("Delete this booking?")) {
    [deleted] = bookings.splice(target.closest("li").dataset.index, 1);
    draw();
  }
  if (target.matches(".trap")) console.error(`TRAP ${target.textContent}`);
});

byId("seats").onchange = () => console.assert(draw().length > 0, "BUG-B no room is left to show");
byId("earlier").onclick = () => draw((week = Math.max(1, week - 1)));
byId("later").onclick = () => {
  draw(week++);
  if (week === 6) throw new RangeError("BUG-C the month has no sixth week");
};
byId("sign-out").onclick = () => {
  bookings.length = 0;
  draw();
  show("rooms");
};

byId("to-who").onclick = () => {
  const subject = byId("subject").value.trim();
  if (RESERVED.includes(subject)) Promise.reject(new Error("BUG-D a reserved subject got through"));
  byId("complaint").textContent = !subject
    ? "Give a subject."
    : !/^CC-\d{4}$/.test(byId("centre").value) ? "That is no cost centre." : "";
  if (!byId("complaint").textContent) show("who");
};

byId("book").onclick = () => {
  const guests = Number(byId("guests").value);
  if (guests === 13) console.error("BUG-E the table cannot be laid");
  bookings.push({ room, guests, weekly: document.querySelector("[value=weekly]").checked });
  draw();
  show("agenda");
};

byId("bookings").addEventListener("mousedown", (down) => {
  if (!down.target.matches(".grip")) return;
  const drop = (up) => console.assert(up.clientX - down.clientX < 100, "BUG-F dragged past Friday");
  addEventListener("mouseup", drop, { once: true });
});

addEventListener("keydown", (event) => {
  if (event.ctrlKey && event.key === "z" && deleted) throw new Error("BUG-G undo lost the room");
});

draw();
if (bookings.some((booking) => booking.weekly)) console.error("BUG-H a weekly booking came back as one");
