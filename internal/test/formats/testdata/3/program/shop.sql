CREATE TABLE payments (payee TEXT, amount INTEGER);
