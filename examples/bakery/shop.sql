CREATE TABLE customers (customer_id TEXT PRIMARY KEY, email TEXT NOT NULL UNIQUE);
CREATE TABLE orders (order_id INTEGER PRIMARY KEY, customer_id TEXT NOT NULL REFERENCES customers, item TEXT NOT NULL);
INSERT INTO customers VALUES ('C001', 'ann@example.com'), ('C002', 'ben@example.com');
