-- Every start begins with the same shelves, so give the example a database of its own.
delete from outbox;
delete from payment;
delete from loan;
delete from member;
delete from book;

insert into book values
  ('9780141439518', 'Pride and Prejudice', 4, false),
  ('9780142437247', 'Moby-Dick', 1, false),
  ('9780141441146', 'Jane Eyre', 5, false),
  ('9780199571123', 'Dictionary of English', 1, true);
insert into member values
  (1, 'Ada', 'ada.byron@mail.test', 'BASIC', 0, current_date - 400),
  (2, 'Ben', 'ben.okri@mail.test', 'PLUS', 0, current_date - 90),
  (3, 'Cleo', 'cleo.lane@mail.test', 'BASIC', 1000, current_date - 30),
  (4, 'Dev', 'dev.patel@mail.test', 'BASIC', 0, current_date - 200);
insert into loan values
  (1, 4, '9780141439518', current_date - 9, 0, null),
  (2, 4, '9780141441146', current_date - 120, 0, null),
  (3, 2, '9780141439518', current_date - 2, 0, null),
  (4, 2, '9780141441146', current_date - 12, 1, null),
  (5, 1, '9780141441146', current_date, 0, null);
