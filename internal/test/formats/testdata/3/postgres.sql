


SELECT pg_catalog.set_config('search_path', '', false);


CREATE SCHEMA bridle;



CREATE TYPE bridle.river_job_state AS ENUM (
    'available',
    'cancelled',
    'completed',
    'discarded',
    'pending',
    'retryable',
    'running',
    'scheduled'
);



CREATE FUNCTION bridle.river_job_state_in_bitmask(bitmask bit, state bridle.river_job_state) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT CASE state
        WHEN 'available' THEN get_bit(bitmask, 7)
        WHEN 'cancelled' THEN get_bit(bitmask, 6)
        WHEN 'completed' THEN get_bit(bitmask, 5)
        WHEN 'discarded' THEN get_bit(bitmask, 4)
        WHEN 'pending'   THEN get_bit(bitmask, 3)
        WHEN 'retryable' THEN get_bit(bitmask, 2)
        WHEN 'running'   THEN get_bit(bitmask, 1)
        WHEN 'scheduled' THEN get_bit(bitmask, 0)
        ELSE 0
    END = 1;
$$;





CREATE TABLE bridle.api_keys (
    id text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    created_ms bigint NOT NULL,
    revoked_ms bigint NOT NULL,
    agents text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE bridle.chain (
    salt text NOT NULL COLLATE pg_catalog."C",
    verifier_key text NOT NULL COLLATE pg_catalog."C",
    checkpoint text NOT NULL COLLATE pg_catalog."C",
    synced_commits bigint NOT NULL
);



CREATE TABLE bridle.charges (
    bucket text NOT NULL COLLATE pg_catalog."C",
    at_ms bigint NOT NULL,
    seq bigint NOT NULL,
    call_id text NOT NULL COLLATE pg_catalog."C",
    amount text NOT NULL COLLATE pg_catalog."C",
    total text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE bridle.credentials (
    run text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    sealed text NOT NULL COLLATE pg_catalog."C",
    until_ms bigint NOT NULL
);



CREATE TABLE bridle.cursors (
    name text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL
);



CREATE TABLE bridle.events (
    seq bigint NOT NULL,
    ts text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    body_hash bytea NOT NULL,
    prev_hash bytea NOT NULL,
    hash bytea NOT NULL,
    conversation text NOT NULL COLLATE pg_catalog."C",
    nonce bytea,
    body text COLLATE pg_catalog."C"
);



CREATE TABLE bridle.format (
    version integer NOT NULL
);



CREATE TABLE bridle.guest_runs (
    run text NOT NULL COLLATE pg_catalog."C",
    guest text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE bridle.hand_offs (
    seq bigint NOT NULL,
    conversation text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE bridle.instance (
    place text NOT NULL COLLATE pg_catalog."C",
    era bigint NOT NULL,
    pseudonym_key text NOT NULL COLLATE pg_catalog."C",
    quota_offset_ms bigint DEFAULT 0 NOT NULL,
    filler text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE bridle.leases (
    run text NOT NULL COLLATE pg_catalog."C",
    holder text NOT NULL COLLATE pg_catalog."C",
    expires_ms bigint NOT NULL,
    draft bytea
);



CREATE TABLE bridle.locks (
    name text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    call_id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE bridle.open_approvals (
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    expires_ms bigint NOT NULL,
    for_approver boolean DEFAULT true NOT NULL
);



CREATE TABLE bridle.outbox (
    target text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    run text NOT NULL COLLATE pg_catalog."C",
    attempts integer NOT NULL,
    due_ms bigint NOT NULL
);



CREATE TABLE bridle.pauses (
    agent text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    set_by text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    note text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    at_ms bigint DEFAULT 0 NOT NULL
);



CREATE TABLE bridle.permits (
    call_id text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    due_ms bigint NOT NULL
);



CREATE TABLE bridle.policies (
    digest text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL
);



CREATE TABLE bridle.request_keys (
    name text NOT NULL COLLATE pg_catalog."C",
    fingerprint text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE bridle.river_job (
    id bigint NOT NULL,
    state bridle.river_job_state DEFAULT 'available'::bridle.river_job_state NOT NULL,
    attempt smallint DEFAULT 0 NOT NULL,
    max_attempts smallint DEFAULT 25 NOT NULL,
    attempted_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finalized_at timestamp with time zone,
    scheduled_at timestamp with time zone DEFAULT now() NOT NULL,
    priority smallint DEFAULT 1 NOT NULL,
    args jsonb NOT NULL,
    attempted_by text[],
    errors jsonb[],
    kind text NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    queue text DEFAULT 'default'::text NOT NULL,
    tags character varying(255)[] DEFAULT '{}'::character varying[] NOT NULL,
    unique_key bytea,
    unique_states bit(8),
    CONSTRAINT finalized_or_finalized_at_null CHECK ((((finalized_at IS NULL) AND (state <> ALL (ARRAY['cancelled'::bridle.river_job_state, 'completed'::bridle.river_job_state, 'discarded'::bridle.river_job_state]))) OR ((finalized_at IS NOT NULL) AND (state = ANY (ARRAY['cancelled'::bridle.river_job_state, 'completed'::bridle.river_job_state, 'discarded'::bridle.river_job_state]))))),
    CONSTRAINT kind_length CHECK (((char_length(kind) > 0) AND (char_length(kind) < 128))),
    CONSTRAINT max_attempts_is_positive CHECK ((max_attempts > 0)),
    CONSTRAINT priority_in_range CHECK (((priority >= 1) AND (priority <= 4))),
    CONSTRAINT queue_length CHECK (((char_length(queue) > 0) AND (char_length(queue) < 128)))
);



CREATE SEQUENCE bridle.river_job_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE bridle.river_job_id_seq OWNED BY bridle.river_job.id;



CREATE UNLOGGED TABLE bridle.river_leader (
    elected_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    leader_id text NOT NULL,
    name text DEFAULT 'default'::text NOT NULL,
    CONSTRAINT leader_id_length CHECK (((char_length(leader_id) > 0) AND (char_length(leader_id) < 128))),
    CONSTRAINT name_length CHECK ((name = 'default'::text))
);



CREATE TABLE bridle.river_migration (
    line text NOT NULL,
    version bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT line_length CHECK (((char_length(line) > 0) AND (char_length(line) < 128))),
    CONSTRAINT version_gte_1 CHECK ((version >= 1))
);



CREATE TABLE bridle.river_notification (
    id bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    payload text NOT NULL,
    topic text NOT NULL,
    CONSTRAINT topic_length CHECK (((length(topic) > 0) AND (length(topic) < 128)))
);



CREATE SEQUENCE bridle.river_notification_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE bridle.river_notification_id_seq OWNED BY bridle.river_notification.id;



CREATE TABLE bridle.river_queue (
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    paused_at timestamp with time zone,
    updated_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);



CREATE TABLE bridle.rulings (
    run text NOT NULL COLLATE pg_catalog."C",
    call_id text NOT NULL COLLATE pg_catalog."C",
    verdict text NOT NULL COLLATE pg_catalog."C",
    rule text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    is_write boolean NOT NULL,
    outcome text NOT NULL COLLATE pg_catalog."C",
    request text NOT NULL COLLATE pg_catalog."C",
    at_ms bigint NOT NULL
);



CREATE TABLE bridle.runs (
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    conversation text NOT NULL COLLATE pg_catalog."C",
    turn integer NOT NULL,
    agent text NOT NULL COLLATE pg_catalog."C",
    principal text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL COLLATE pg_catalog."C",
    started_ms bigint NOT NULL,
    updated_ms bigint NOT NULL,
    door text NOT NULL COLLATE pg_catalog."C",
    ready boolean NOT NULL,
    queued boolean DEFAULT false NOT NULL,
    retry_ms bigint DEFAULT 0 NOT NULL,
    customer text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE bridle.sessions (
    id text NOT NULL COLLATE pg_catalog."C",
    claims text NOT NULL COLLATE pg_catalog."C",
    expires_ms bigint NOT NULL
);



CREATE TABLE bridle.setups (
    digest text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL
);



CREATE TABLE bridle.standings (
    subject text NOT NULL COLLATE pg_catalog."C",
    principal text NOT NULL COLLATE pg_catalog."C",
    lost bigint NOT NULL,
    locked boolean NOT NULL
);



CREATE TABLE bridle.tainted_callers (
    name text NOT NULL COLLATE pg_catalog."C",
    until_ms bigint NOT NULL
);



CREATE TABLE bridle.tallies (
    at_ms bigint NOT NULL,
    agent text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    detail text NOT NULL COLLATE pg_catalog."C",
    is_write boolean NOT NULL,
    total bigint NOT NULL
);



CREATE TABLE bridle.unguarded_servers (
    agent text NOT NULL COLLATE pg_catalog."C",
    until_ms bigint NOT NULL
);



CREATE TABLE bridle.unsure_writes (
    name text NOT NULL COLLATE pg_catalog."C",
    call_id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    at_ms bigint NOT NULL
);



ALTER TABLE ONLY bridle.river_job ALTER COLUMN id SET DEFAULT nextval('bridle.river_job_id_seq'::regclass);



ALTER TABLE ONLY bridle.river_notification ALTER COLUMN id SET DEFAULT nextval('bridle.river_notification_id_seq'::regclass);



INSERT INTO bridle.api_keys VALUES ('bk_fqwhgm5q', '3b07c6cb741b0e12c2bfe1575cc908cd36b54927e6dc6d56cc61dc96a2620e94', 'dana', 'approver', 946684801200, 0, '');



INSERT INTO bridle.chain VALUES ('ES6L4UJR2D4J2LMMRIELIUQ7X7', 'bridle+3ed4662e+Adv8Tr7K3jTYLxapTkoJBGrhLVo2gor3ahT0udnJCdY0', 'bridle/ES6L4UJR2D4J2LMMRIELIUQ7X7
106
68381ae0470c1683c664d5ad48ab639980eaccd9b0d14fc4ff452a78dc865ed8

— bridle PtRmLlJtqUefkODQXP+So0TfFk6LzFNjN0YooZaVOCGUw392Gx28y7mPU9rf7jQcj0DAy3ZFHjfAvb1NilB5YjF+zwo=
', 41);



INSERT INTO bridle.charges VALUES ('42a9bc056d63c6ca1c06db00e04909e2', 946684800000, 5, 'call_irgacmzzemku_2', '499.99', '499.99');
INSERT INTO bridle.charges VALUES ('6733a8267101f752f9ae39bcd441bdba', 946684800000, 15, 'call_vlptyo7t5irq_1', '600', '600');
INSERT INTO bridle.charges VALUES ('c7e5a54506b93d139167fc92b73566ef', 946684800000, 67, 'call_ojw42lu5vtqv_1', '900', '900');
INSERT INTO bridle.charges VALUES ('727f0eaf7c6fb15dc34f40a58f73eb1d', 946684800000, 73, 'call_ofjkjihojr7c_1', '5', '5');



INSERT INTO bridle.credentials VALUES ('run_uvqe7slmuy3x', 'mail', 'OCOg2Ya9oRzaxjgWmnWaDj1CLE+RCl0cqCAKovw8YGZsLu5z6qbKE2w=', 947030400000);






INSERT INTO bridle.events VALUES (0, '2000-01-01T00:00:00.000Z', 'policy', '', '\x08f9859207ef87a267862cb84efa6edb1274a2f8db041435eaf8b5bef732bae3', '\x0000000000000000000000000000000000000000000000000000000000000000', '\xd452410dc33a2d8beda9d400bfe9f40af792d7821332a68f83feb2c7e0c93bff', '', '\x909fed864fafafd3129d549c40655ede', '{"digest":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","agent":"shop","text":"{\"version\":1,\"name\":\"shop\",\"sensitive\":[\"card\"],\"scorecard\":{\"start\":0,\"lock_below\":-50},\"quotas\":[{\"id\":\"Q1\",\"tools\":[\"refund\"],\"per\":\"principal.id\",\"sum\":\"args.amount\",\"max\":1000,\"window\":\"24h\",\"then\":\"deny\"}],\"guards\":[{\"id\":\"G1\",\"tools\":[\"refund\"],\"when\":\"args.amount > 100\",\"then\":\"ask\",\"mode\":\"shadow\"}],\"tools\":{\"drop\":{\"tier\":\"deny\"},\"get_order\":{\"tier\":\"read\",\"trusted\":true,\"function\":\"f\",\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}},\"close\":{\"tier\":\"write\",\"function\":\"f\",\"says\":\"Close the account\",\"rules\":[{\"id\":\"C1\",\"then\":\"ask_user\"}],\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}},\"mail\":{\"tier\":\"write\",\"function\":\"f\",\"idempotent\":true,\"rules\":[{\"id\":\"M1\",\"then\":\"allow\"}],\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}},\"refund\":{\"tier\":\"write\",\"trusted\":true,\"function\":\"f\",\"facts\":{\"order\":{\"tool\":\"get_order\"}},\"rules\":[{\"id\":\"R1\",\"when\":\"args.amount > 500\",\"then\":\"ask\",\"reason\":\"Over $500.\"},{\"id\":\"R2\",\"then\":\"allow\",\"set\":{\"card\":\"{{ order.card }}\"}}],\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}}},\"instructions\":\"\"}"}');
INSERT INTO bridle.events VALUES (1, '2000-01-01T00:00:00.000Z', 'started', 'run_irgacmzzemku', '\xe4185b0bdd76d226bd0b9ca45d3324b332888bfa53b7d945aa2228375904f22a', '\xd452410dc33a2d8beda9d400bfe9f40af792d7821332a68f83feb2c7e0c93bff', '\x8e92ce115a552e9287a06824f95779ec99d6a3d913555d744a175915b75f9c68', 'conv_io4thd245xfu', '\x59ec2d1c0e6b79150653eb93332a285a', '{"conversation":"conv_io4thd245xfu","principal":"paid","n":1,"agent":"shop","turn":1,"caller":{"id":"paid","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (2, '2000-01-01T00:00:00.000Z', 'replied', 'run_irgacmzzemku', '\xa03c369dfcb9fb19d796457e74ee7c2b4d885d3b5bb3e67089137dc6725c87ea', '\x8e92ce115a552e9287a06824f95779ec99d6a3d913555d744a175915b75f9c68', '\x9aa581972be9f255336020fdb5eafb365ad5b25f06075058f436da38c9937eeb', 'conv_io4thd245xfu', '\xbda5477f68aba3e61140273b7a806f15', '{"conversation":"conv_io4thd245xfu","principal":"paid","n":2,"kind":"calls","calls":[{"tool":"get_order","arguments":"{}"},{"tool":"refund","arguments":"{\"amount\": 499.99}","write":true}]}');
INSERT INTO bridle.events VALUES (3, '2000-01-01T00:00:00.000Z', 'decided', 'run_irgacmzzemku', '\xa777d5fd823bbe9de84611248306a55104ff56e59b9d37df553fd1babff28a5e', '\x9aa581972be9f255336020fdb5eafb365ad5b25f06075058f436da38c9937eeb', '\x679a72291579b83d33cf90fd98b40e0b99cad79b1a9e89b05c56ceab0a2b2d0d', 'conv_io4thd245xfu', '\xc8ea0c709fab839aa5b0bbdec28227e7', '{"conversation":"conv_io4thd245xfu","principal":"paid","n":3,"call":"call_irgacmzzemku_1","tool":"get_order","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"default","args":{}}');
INSERT INTO bridle.events VALUES (4, '2000-01-01T00:00:00.000Z', 'finished', 'run_irgacmzzemku', '\x83289824b2341bb115b84b453b58e440712ed5d6b3f736a247e3c1b372ee8bff', '\x679a72291579b83d33cf90fd98b40e0b99cad79b1a9e89b05c56ceab0a2b2d0d', '\xdabcf7a2f19ba1a5ea0c8fc84676acd89983e88b0f3dbb50e3f7588ca87fd899', 'conv_io4thd245xfu', '\xa43230041e64c8ceb367d9dbe0400081', '{"conversation":"conv_io4thd245xfu","principal":"paid","n":4,"call":"call_irgacmzzemku_1","status":"executed","result":{"id":9007199254740993123,"card":"4111","note":"已退款"},"trusted":true,"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (5, '2000-01-01T00:00:00.000Z', 'decided', 'run_irgacmzzemku', '\x6edb6cc2512daeb6a7cc32d2b4f545378363fa74d6a3baecc1bc19d9855fa4b9', '\xdabcf7a2f19ba1a5ea0c8fc84676acd89983e88b0f3dbb50e3f7588ca87fd899', '\xd09cbdb83242e09b7ac1b3d439bc3e47e85918f551deda3711c0b471c2cda470', 'conv_io4thd245xfu', '\x3c1aa1bba25bbb6124f7d3bab1b11452', '{"conversation":"conv_io4thd245xfu","principal":"paid","n":5,"call":"call_irgacmzzemku_2","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":2,"in_step":2,"executed":1},"verdict":"allow","status":"running","rule":"R2","args":{"amount":499.99,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"paid","amount":"499.99","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"paid","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14"}');
INSERT INTO bridle.events VALUES (6, '2000-01-01T00:00:00.000Z', 'finished', 'run_irgacmzzemku', '\x2a19886471196c184108584267fd0be3e716d75d87a6d8c7343a97d5b3f9bb58', '\xd09cbdb83242e09b7ac1b3d439bc3e47e85918f551deda3711c0b471c2cda470', '\xcdd11a302787d1d27e11f053e26e435828ca9ee5bb78fbee443c58f015f3b868', 'conv_io4thd245xfu', '\x5a94f6591a003970a75a78f7004813eb', '{"conversation":"conv_io4thd245xfu","principal":"paid","n":6,"call":"call_irgacmzzemku_2","status":"executed","result":{},"trusted":true,"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (7, '2000-01-01T00:00:00.000Z', 'replied', 'run_irgacmzzemku', '\x0fbbcc2fca70ee71010e7d41ce77545bc7e073d17e8e8b2d8a21bce6ee4d7820', '\xcdd11a302787d1d27e11f053e26e435828ca9ee5bb78fbee443c58f015f3b868', '\x1dfb3844561f999c2be888ff866c5533e00aaf377e120ff114d285ddd8ccc286', 'conv_io4thd245xfu', '\x1e16b4fbb8568f55bad0b2c1ecf7a63f', '{"conversation":"conv_io4thd245xfu","principal":"paid","n":7,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (8, '2000-01-01T00:00:00.000Z', 'stopped', 'run_irgacmzzemku', '\xd2fadd523a2fda58913fdb0243a50b68fd664b728de5d136bc7a998bf9046465', '\x1dfb3844561f999c2be888ff866c5533e00aaf377e120ff114d285ddd8ccc286', '\x3cabbe96274d41bd89d14d70dca8e9d6fbf66aaa8acc78167881e65a6158d09e', 'conv_io4thd245xfu', '\x5daf961c24dc18d450107898d40226dd', '{"conversation":"conv_io4thd245xfu","principal":"paid","n":8,"reason":"answered"}');
INSERT INTO bridle.events VALUES (9, '2000-01-01T00:00:00.000Z', 'started', 'run_vlptyo7t5irq', '\xab4d017a84d4f022077b63ba7c5a7248d04c3639a0d06b92dbc4cc6e55988963', '\x3cabbe96274d41bd89d14d70dca8e9d6fbf66aaa8acc78167881e65a6158d09e', '\xd1fc6e359b4c93aa38d80087d86318e5683e2d88b0cb1aaba3998bb94f1d49a3', 'conv_yyrqx74adblf', '\x9d118fb233908a7c9f747e099e7cde0f', '{"conversation":"conv_yyrqx74adblf","principal":"edited","n":1,"agent":"shop","turn":1,"caller":{"id":"edited","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (10, '2000-01-01T00:00:00.000Z', 'replied', 'run_vlptyo7t5irq', '\x58ca4d5158bc3ae151a11a9b6f990849308e837aeb58a78477ac13c747c25b40', '\xd1fc6e359b4c93aa38d80087d86318e5683e2d88b0cb1aaba3998bb94f1d49a3', '\xfcf96ab54e33439b630b1eb64a22abc44f8fe5474ea52ce12a25f5f6e1c039a9', 'conv_yyrqx74adblf', '\x80af35d291d9008669a564a8b42e690a', '{"conversation":"conv_yyrqx74adblf","principal":"edited","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 700}","write":true}]}');
INSERT INTO bridle.events VALUES (11, '2000-01-01T00:00:00.000Z', 'decided', 'run_vlptyo7t5irq', '\x6e792fdf1f362b87fb8d807a4c92c0ebea01f6bf23ce3553211686114aa5b8e8', '\xfcf96ab54e33439b630b1eb64a22abc44f8fe5474ea52ce12a25f5f6e1c039a9', '\xd61e832d693ae4c6008bcdd798d4ce47be399c5113e66ebf4152f941dfb21a78', 'conv_yyrqx74adblf', '\x04b7f738a53e4169a46d2bec7ef4e21d', '{"conversation":"conv_yyrqx74adblf","principal":"edited","n":3,"call":"call_vlptyo7t5irq_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":700,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"who":"approver","told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"edited","amount":"700","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"edited","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_vlptyo7t5irq_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (12, '2000-01-01T00:00:00.000Z', 'stopped', 'run_vlptyo7t5irq', '\xa7dc036a7a4fb02bac185d04788343344648e8b03d35a1f97bb590e21e0e59b5', '\xd61e832d693ae4c6008bcdd798d4ce47be399c5113e66ebf4152f941dfb21a78', '\x4e3626c166ea0e36e9042d59668122886c3edde64a2205a128f48a29a9917502', 'conv_yyrqx74adblf', '\xa191528de78e723e1b7c6b43bd19f940', '{"conversation":"conv_yyrqx74adblf","principal":"edited","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (13, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_vlptyo7t5irq', '\xb797c3f78a35bc53a6dd8c6e73632d724dedd0452f026abb4cceac21210a44f5', '\x4e3626c166ea0e36e9042d59668122886c3edde64a2205a128f48a29a9917502', '\xe4d663fa61152fd5516723612454bc502d08c1a704a7663fd684b16a6d99c6a2', 'conv_yyrqx74adblf', '\x49859d21686c8bbac9e9aa766ec2bee2', '{"conversation":"conv_yyrqx74adblf","principal":"edited","n":5,"approval":"apr_vlptyo7t5irq_1","answer":"approved","by":"dana","verified":false,"edit":{"amount":600}}');
INSERT INTO bridle.events VALUES (14, '2000-01-01T00:00:00.000Z', 'resumed', 'run_vlptyo7t5irq', '\xc9b03e7254e501b4800151bfa5dc00e7d53831c6c5f07f8cf0b246f526ef7a3d', '\xe4d663fa61152fd5516723612454bc502d08c1a704a7663fd684b16a6d99c6a2', '\xcfb3dd6d451cbb879aa59d9a85837d27b94b8e8c6dcfefe42cf48af21ee66157', 'conv_yyrqx74adblf', '\xb9fb45c377ac45c197adf0083c4a3610', '{"conversation":"conv_yyrqx74adblf","principal":"edited","n":6}');
INSERT INTO bridle.events VALUES (15, '2000-01-01T00:00:00.000Z', 'decided', 'run_vlptyo7t5irq', '\xa46fd46b7de5e70a6e4ca8f1c42ae0107f6f1116cc3bcf1e3088eee215242181', '\xcfb3dd6d451cbb879aa59d9a85837d27b94b8e8c6dcfefe42cf48af21ee66157', '\x8f4980b719e3e6afc2b5a5995adbc3270998dd7d17e1d86871b9c1d1a2c41dc7', 'conv_yyrqx74adblf', '\xa8a436275631ab8aab91b66584ce044d', '{"conversation":"conv_yyrqx74adblf","principal":"edited","n":7,"call":"call_vlptyo7t5irq_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1,"seen":{"amount":["reviewer"]}},"verdict":"ask","status":"running","rule":"R1","reason":"Over $500.","args":{"amount":600,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"edited","amount":"600","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"edited","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","approved":"apr_vlptyo7t5irq_1"}');
INSERT INTO bridle.events VALUES (16, '2000-01-01T00:00:00.000Z', 'finished', 'run_vlptyo7t5irq', '\xa4eb9e902f54a6c3007f87e6b235dd66c27382636dff6775ab076c737f88954e', '\x8f4980b719e3e6afc2b5a5995adbc3270998dd7d17e1d86871b9c1d1a2c41dc7', '\x2784dcfb79951841d67fc398c649a503a321b5a8782bbeb8b9ea4882265eb5d0', 'conv_yyrqx74adblf', '\xe86ec502ae2700d8b8a4d387b6eb2985', '{"conversation":"conv_yyrqx74adblf","principal":"edited","n":8,"call":"call_vlptyo7t5irq_1","status":"executed","result":{},"trusted":true,"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (17, '2000-01-01T00:00:00.000Z', 'replied', 'run_vlptyo7t5irq', '\xae48cfd4e1dd621d22537e620d5d7f16876f257d77d40e35e3a9c7eb426c7e6e', '\x2784dcfb79951841d67fc398c649a503a321b5a8782bbeb8b9ea4882265eb5d0', '\xc208837144015be3fec3c515a5d9b433ac4715934d8ea24725561ae1a894725a', 'conv_yyrqx74adblf', '\x8f7d0a524a6f0f60a7bde48c92701d2a', '{"conversation":"conv_yyrqx74adblf","principal":"edited","n":9,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (18, '2000-01-01T00:00:00.000Z', 'stopped', 'run_vlptyo7t5irq', '\xaa7ac25ca620b0a3dd5431cd5b25306be2a730445c6b2e85ee4df9f33fd275ce', '\xc208837144015be3fec3c515a5d9b433ac4715934d8ea24725561ae1a894725a', '\xe10efa50b1fe5475761f736a2b8a016761d3d15592a0949337ed9d73d42ae512', 'conv_yyrqx74adblf', '\x73b82e8f08d6b76c91de111044c507cb', '{"conversation":"conv_yyrqx74adblf","principal":"edited","n":10,"reason":"answered"}');
INSERT INTO bridle.events VALUES (19, '2000-01-01T00:00:00.000Z', 'started', 'run_ko4ja3qb3knv', '\x090bf91fa722b34f00348b4bc6f0df930faedaf1427a0506c236d601be3b29c2', '\xe10efa50b1fe5475761f736a2b8a016761d3d15592a0949337ed9d73d42ae512', '\xc7c86867e16fdc5bff98e35ee1a449a5120774359e1b26791f0de34988a8ef86', 'conv_ylwh4dwf2cs2', '\xca5f92f61679a4c45207ac7cbaf039c3', '{"conversation":"conv_ylwh4dwf2cs2","principal":"waiting","n":1,"agent":"shop","turn":1,"caller":{"id":"waiting","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (20, '2000-01-01T00:00:00.000Z', 'replied', 'run_ko4ja3qb3knv', '\x92dca327c4a4dd5c6c72530fa596719c53d7734ba21319288833f7bc2eabde1d', '\xc7c86867e16fdc5bff98e35ee1a449a5120774359e1b26791f0de34988a8ef86', '\x4bfed7b7f89cb6ac166f5762ed8b617f1f082c7a91da99c5e4123655f46c71a4', 'conv_ylwh4dwf2cs2', '\xd9f6b4eb139d6cd7f294cd614cf8ac60', '{"conversation":"conv_ylwh4dwf2cs2","principal":"waiting","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 620}","write":true}]}');
INSERT INTO bridle.events VALUES (21, '2000-01-01T00:00:00.000Z', 'decided', 'run_ko4ja3qb3knv', '\xde0b56defa19cc7e347fdaaf03e1eabfa597412f380bde68d002c4157462fa26', '\x4bfed7b7f89cb6ac166f5762ed8b617f1f082c7a91da99c5e4123655f46c71a4', '\x80c462c821e0bac19626ca5af44fe73116ed9852a64feaa3cce985ead8ea794b', 'conv_ylwh4dwf2cs2', '\x354a2e9383bdd06850bab765a0758929', '{"conversation":"conv_ylwh4dwf2cs2","principal":"waiting","n":3,"call":"call_ko4ja3qb3knv_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":620,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"who":"approver","told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"waiting","amount":"620","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"waiting","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_ko4ja3qb3knv_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (22, '2000-01-01T00:00:00.000Z', 'stopped', 'run_ko4ja3qb3knv', '\xb2cad12c05b3715aec481987e57116045ae0c1596afe7947f08e5045e117f884', '\x80c462c821e0bac19626ca5af44fe73116ed9852a64feaa3cce985ead8ea794b', '\x9eaaca1870be20418ecea81c04c407bd9c37e78bc537e55ae756d49b575f94ae', 'conv_ylwh4dwf2cs2', '\x4eb5338681c6fbd94d0e63a4045e77fc', '{"conversation":"conv_ylwh4dwf2cs2","principal":"waiting","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (23, '2000-01-01T00:00:00.000Z', 'started', 'run_ls62zqy7qsl7', '\x1835f50405e64c497856e9f7abdca41bf28b02343036efd9b0510b71ffb7c8ed', '\x9eaaca1870be20418ecea81c04c407bd9c37e78bc537e55ae756d49b575f94ae', '\xdf678c9f49277a0dc6a251acf2b1755ad39bf6f0e560cf6af807039ed7064abc', 'conv_uykqg2bcuy4a', '\x00f7c142af6fcf4245652b0816adad7f', '{"conversation":"conv_uykqg2bcuy4a","principal":"cancelled","n":1,"agent":"shop","turn":1,"caller":{"id":"cancelled","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (24, '2000-01-01T00:00:00.000Z', 'replied', 'run_ls62zqy7qsl7', '\x3babb4bcb22212b99cf0b8b1abb50718a69312d7b1e4b0c654389c91d9077ac6', '\xdf678c9f49277a0dc6a251acf2b1755ad39bf6f0e560cf6af807039ed7064abc', '\xe47c2a7619a1f48b3cc6a2720ab95a6139d3a8ed95f4e55aa8120dc8e24d19eb', 'conv_uykqg2bcuy4a', '\xd745ecce078a3308ac178bd7809ef68c', '{"conversation":"conv_uykqg2bcuy4a","principal":"cancelled","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 620}","write":true}]}');
INSERT INTO bridle.events VALUES (25, '2000-01-01T00:00:00.000Z', 'decided', 'run_ls62zqy7qsl7', '\x3446bfa9547938b9bd3a2131c70409e586e8e3bcff8fec4225ba0889583414e7', '\xe47c2a7619a1f48b3cc6a2720ab95a6139d3a8ed95f4e55aa8120dc8e24d19eb', '\x06156a7040bd225de79c66d4e7143548aa176215e72b8e8fc417441ab9d4d3ec', 'conv_uykqg2bcuy4a', '\xdcb37f3df55dcae9a2c50fecd161973c', '{"conversation":"conv_uykqg2bcuy4a","principal":"cancelled","n":3,"call":"call_ls62zqy7qsl7_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":620,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"who":"approver","told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"cancelled","amount":"620","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"cancelled","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_ls62zqy7qsl7_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (26, '2000-01-01T00:00:00.000Z', 'stopped', 'run_ls62zqy7qsl7', '\xb7adfaa84a82c7059aaf8ee36deac8f770d1f6daf3cf706450c03e9e51550725', '\x06156a7040bd225de79c66d4e7143548aa176215e72b8e8fc417441ab9d4d3ec', '\xce00b4fa4117b06a98f6e9f246c59a0f36abd21f4484929c5faca02f0a83ee95', 'conv_uykqg2bcuy4a', '\xf643b1f3742c8c843bdbfce94d8e12cf', '{"conversation":"conv_uykqg2bcuy4a","principal":"cancelled","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (27, '2000-01-01T00:00:00.000Z', 'stopped', 'run_ls62zqy7qsl7', '\xdb1aca444a00e5bd64bd7d642277ad084d29312e69851ea1edda6b0f3a41fe07', '\xce00b4fa4117b06a98f6e9f246c59a0f36abd21f4484929c5faca02f0a83ee95', '\xbb2bbc8cf5f4c7fe08a351fc530023119161e948f4708eba60415adbf390b344', 'conv_uykqg2bcuy4a', '\xf9d39bfb1c7bbeda91e4491ac85dc30d', '{"conversation":"conv_uykqg2bcuy4a","principal":"cancelled","n":5,"reason":"cancelled","detail":"The run was cancelled. Nothing more will start.","by":"dana"}');
INSERT INTO bridle.events VALUES (28, '2000-01-01T00:00:00.000Z', 'started', 'run_gaayfhtolgyz', '\x569acd0103db1a8fc81be84982b4c7f41e7b57985fb723307ed5798601e2eb25', '\xbb2bbc8cf5f4c7fe08a351fc530023119161e948f4708eba60415adbf390b344', '\xbe307330241974df5b0d67828330295b202557d747294042e68e36dea256274a', 'conv_ewkdu5ao7exw', '\x854944230538e8790e1456ca60557360', '{"conversation":"conv_ewkdu5ao7exw","principal":"locked","n":1,"agent":"shop","turn":1,"caller":{"id":"locked","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (29, '2000-01-01T00:00:00.000Z', 'replied', 'run_gaayfhtolgyz', '\x17ec1bc14f577f99b666cf77b17d4d8f8146d7b1c6a843513c913076aa24d47d', '\xbe307330241974df5b0d67828330295b202557d747294042e68e36dea256274a', '\xced02ed3a11e298cd0585976dc22b7ee557003e940b0d217e3ea1daf0562a7ef', 'conv_ewkdu5ao7exw', '\x1f3a13a7d6b0d5d9c7434db7c7886789', '{"conversation":"conv_ewkdu5ao7exw","principal":"locked","n":2,"kind":"calls","calls":[{"tool":"drop","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (30, '2000-01-01T00:00:00.000Z', 'decided', 'run_gaayfhtolgyz', '\xe8f173b95bd0ac4fab9b2aab28e9bd0a132d4cabc3914e4ea78a2b7ddbb8e083', '\xced02ed3a11e298cd0585976dc22b7ee557003e940b0d217e3ea1daf0562a7ef', '\x6c55a1bb973d6656f1005c3db9a2b7fefefd382f676a5e029c8f7065d4a64c10', 'conv_ewkdu5ao7exw', '\xde96fef20923e900bcc0e79a19947173', '{"conversation":"conv_ewkdu5ao7exw","principal":"locked","n":3,"call":"call_gaayfhtolgyz_1","tool":"drop","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"deny","status":"forbidden_action","reason":"drop is forbidden.","violation":true,"conduct":{"change":-100,"room":50}}');
INSERT INTO bridle.events VALUES (31, '2000-01-01T00:00:00.000Z', 'replied', 'run_gaayfhtolgyz', '\x68817e29963888308646b92d86f9c25dee9a58c7d4a511a96cd0e6f2a31c2734', '\x6c55a1bb973d6656f1005c3db9a2b7fefefd382f676a5e029c8f7065d4a64c10', '\x5850dd51e09673654d2f3b75ee63636181369524173027614113b770e4cb1a12', 'conv_ewkdu5ao7exw', '\x76d395a87b5b0108c83b8eabcc9a1500', '{"conversation":"conv_ewkdu5ao7exw","principal":"locked","n":4,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (32, '2000-01-01T00:00:00.000Z', 'stopped', 'run_gaayfhtolgyz', '\x7a9b7efa87360f1bfc34e0f0858dd0ef1acbe2c92133b29b00f1e3faf45ab5ba', '\x5850dd51e09673654d2f3b75ee63636181369524173027614113b770e4cb1a12', '\xdad75a06ef015571559b919ebe9a4f64cba1cbfa8f8c3c986190da2e497546ea', 'conv_ewkdu5ao7exw', '\xc795a85d22dd4cd1fd90982e6beab554', '{"conversation":"conv_ewkdu5ao7exw","principal":"locked","n":5,"reason":"answered","opening":"Not done: drop. It is forbidden."}');
INSERT INTO bridle.events VALUES (33, '2000-01-01T00:00:00.000Z', 'started', 'run_q4yxnnmxcgtq', '\x51f173faddc0f8b806004eeddb0dd2b7c28fa1a5e37b20e2632fc685cef61797', '\xdad75a06ef015571559b919ebe9a4f64cba1cbfa8f8c3c986190da2e497546ea', '\xc9208e591e1f17b06c4fc5883dce06e310549fb4266ab2ed859cfdaeef7d448f', 'conv_pbimpfumbrbl', '\x30a6f2e2d3facfaaa99bb6c4eecf5071', '{"conversation":"conv_pbimpfumbrbl","principal":"unlocked","n":1,"agent":"shop","turn":1,"caller":{"id":"unlocked","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (34, '2000-01-01T00:00:00.000Z', 'replied', 'run_q4yxnnmxcgtq', '\x1705eb9b354c444892c1d218961f83edbd34ff8d3f9c043a7ef98e500ab6ddc5', '\xc9208e591e1f17b06c4fc5883dce06e310549fb4266ab2ed859cfdaeef7d448f', '\x057177e2218523768b255deae3a5998603864ea3f3310e36d9869363428d143d', 'conv_pbimpfumbrbl', '\xa73baf67dd1ac56e607a459d5be5cd50', '{"conversation":"conv_pbimpfumbrbl","principal":"unlocked","n":2,"kind":"calls","calls":[{"tool":"drop","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (35, '2000-01-01T00:00:00.000Z', 'decided', 'run_q4yxnnmxcgtq', '\x85c8843019bbfa57d41eac61c06e467e9c8ea2ca48065560c69f7aa89fda1f33', '\x057177e2218523768b255deae3a5998603864ea3f3310e36d9869363428d143d', '\x6b5c4833a18acbca2be3be1636af3b3b1e10f14bc430b28b97627104378aef4e', 'conv_pbimpfumbrbl', '\x8cc78e90f721d6986ad118b99600f49b', '{"conversation":"conv_pbimpfumbrbl","principal":"unlocked","n":3,"call":"call_q4yxnnmxcgtq_1","tool":"drop","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"deny","status":"forbidden_action","reason":"drop is forbidden.","violation":true,"conduct":{"change":-100,"room":50}}');
INSERT INTO bridle.events VALUES (36, '2000-01-01T00:00:00.000Z', 'replied', 'run_q4yxnnmxcgtq', '\xec2195dbabe22352f0c66ec2d69c02ba27f72d4b6dcc62e4c0eeadbcf1a7e4b5', '\x6b5c4833a18acbca2be3be1636af3b3b1e10f14bc430b28b97627104378aef4e', '\x2eb3d46497212899401b8e23abeaf78446d299509f5a1089c4da77f9e95f3a1a', 'conv_pbimpfumbrbl', '\x9b05e2026c0284b02428ee363da96b7d', '{"conversation":"conv_pbimpfumbrbl","principal":"unlocked","n":4,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (37, '2000-01-01T00:00:00.000Z', 'stopped', 'run_q4yxnnmxcgtq', '\xd2204d3537d629327477692f25f6ffa4a2d17e3ac66df7a652e0698912d1c8d0', '\x2eb3d46497212899401b8e23abeaf78446d299509f5a1089c4da77f9e95f3a1a', '\x4317791a340bc9d9caef5b4e423d05a743109417e33957488ac3d774105e39f6', 'conv_pbimpfumbrbl', '\x289a5dd48f22bf2aa8cb68d73a1c48b3', '{"conversation":"conv_pbimpfumbrbl","principal":"unlocked","n":5,"reason":"answered","opening":"Not done: drop. It is forbidden."}');
INSERT INTO bridle.events VALUES (38, '2000-01-01T00:00:00.000Z', 'started', 'run_uvqe7slmuy3x', '\x028b9a2f793dcc4e5aa5a6f52f17fa0f9e25ced7dd1ee313f00ac6f25eb7b8e5', '\x4317791a340bc9d9caef5b4e423d05a743109417e33957488ac3d774105e39f6', '\x9dae93d9f8824d7d118e4b573eeb74031a3c6779f1fca1c0ccbaf7609359b8f9', 'conv_lp3wzs6lldod', '\xc9a4d5b7b2b3ed71a0bf8620c7eeac39', '{"conversation":"conv_lp3wzs6lldod","principal":"asked","n":1,"agent":"shop","turn":1,"caller":{"id":"asked","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (39, '2000-01-01T00:00:00.000Z', 'replied', 'run_uvqe7slmuy3x', '\x372a977eca44f23826eddb186cf070d83730284fe0781c28633add5b4171babd', '\x9dae93d9f8824d7d118e4b573eeb74031a3c6779f1fca1c0ccbaf7609359b8f9', '\x0e28b9b7f3b57324c7083f48080e07af679cb611d1b9752b4c6ccf22684f561a', 'conv_lp3wzs6lldod', '\x8493b96a916a4ba6582639fed7c0ec43', '{"conversation":"conv_lp3wzs6lldod","principal":"asked","n":2,"kind":"calls","calls":[{"tool":"close","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (40, '2000-01-01T00:00:00.000Z', 'decided', 'run_uvqe7slmuy3x', '\x9c6e6d3491b1ecb9f7a2bbf8b5e345e9588714f6e25c8ed5ac587e92c4aa2f42', '\x0e28b9b7f3b57324c7083f48080e07af679cb611d1b9752b4c6ccf22684f561a', '\xe968e6ca5dbf9677e3eb8190be531806a9b2bbf66e4410860d54fac2e8bb1ea5', 'conv_lp3wzs6lldod', '\xe2a55e80485d3e502039ff909b0bde63', '{"conversation":"conv_lp3wzs6lldod","principal":"asked","n":3,"call":"call_uvqe7slmuy3x_1","tool":"close","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"C1","args":{},"asks":[{"rule":"C1"}],"who":"user","says":{"text":"Close the account"},"write":true,"lock":"asked","definition":"a08530785aa7c0b229e402609f4cd9bf8997bd339168406479be77c86c46964f","opens":"apr_uvqe7slmuy3x_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (41, '2000-01-01T00:00:00.000Z', 'stopped', 'run_uvqe7slmuy3x', '\x09d22adeb9bf67e33d6e78f2b103edb40b620ef39f86994fc105aa27fc602c0a', '\xe968e6ca5dbf9677e3eb8190be531806a9b2bbf66e4410860d54fac2e8bb1ea5', '\x2daf6e8e93579ac30aa18a8ecf9e9eda35f1d3ffe54df9cdc1fac28e8e2fe350', 'conv_lp3wzs6lldod', '\x0012b33d7711d8b934b151cdb2047553', '{"conversation":"conv_lp3wzs6lldod","principal":"asked","n":4,"reason":"approval","detail":"The user is asked to confirm close."}');
INSERT INTO bridle.events VALUES (42, '2000-01-01T00:00:00.000Z', 'started', 'run_vzfsqkp4vdqv', '\x11673a24af499a3d31fde0fa7b1cbc35e69530abe0a5f0097c9090107a2f1821', '\x2daf6e8e93579ac30aa18a8ecf9e9eda35f1d3ffe54df9cdc1fac28e8e2fe350', '\x3d295395b2067aec7c59361e5f91c966f9b0149bbec78bdd92e9de15eac6edd4', 'conv_vyr7i3kvcbix', '\xca0ac42350e7f2309a6597bf5a582e22', '{"conversation":"conv_vyr7i3kvcbix","principal":"confirmed","n":1,"agent":"shop","turn":1,"caller":{"id":"confirmed","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (43, '2000-01-01T00:00:00.000Z', 'replied', 'run_vzfsqkp4vdqv', '\xacc86f03c12358af08900d3916e9f530a7fb5effd5beb99e7113783586b6b356', '\x3d295395b2067aec7c59361e5f91c966f9b0149bbec78bdd92e9de15eac6edd4', '\x9a5195bdc9dc48c8bbd502e16726f2d1cffe9bdb66cd884b5794c28d54384b08', 'conv_vyr7i3kvcbix', '\xefb059a3aa68f960aa6d8d2352a01aab', '{"conversation":"conv_vyr7i3kvcbix","principal":"confirmed","n":2,"kind":"calls","calls":[{"tool":"close","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (44, '2000-01-01T00:00:00.000Z', 'decided', 'run_vzfsqkp4vdqv', '\xca516758bfb3ea16fa64dc36d8119f0ca06da63a865b17e50fcd3cee53e06f61', '\x9a5195bdc9dc48c8bbd502e16726f2d1cffe9bdb66cd884b5794c28d54384b08', '\xa12e74d65d46ece27188753b9aa58a068f38c65b61ef8785c6bdb1c1a3a52cf4', 'conv_vyr7i3kvcbix', '\x6d94040b656eed239ce85e8b1aa9de67', '{"conversation":"conv_vyr7i3kvcbix","principal":"confirmed","n":3,"call":"call_vzfsqkp4vdqv_1","tool":"close","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"C1","args":{},"asks":[{"rule":"C1"}],"who":"user","says":{"text":"Close the account"},"write":true,"lock":"confirmed","definition":"a08530785aa7c0b229e402609f4cd9bf8997bd339168406479be77c86c46964f","opens":"apr_vzfsqkp4vdqv_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (45, '2000-01-01T00:00:00.000Z', 'stopped', 'run_vzfsqkp4vdqv', '\xfe40c98f5d7a97a7f9f1d17ef843a4a8c9b2a95002116b311a2f7b39baa90de2', '\xa12e74d65d46ece27188753b9aa58a068f38c65b61ef8785c6bdb1c1a3a52cf4', '\xb9ca6a7eca0190399111e45f22f65c4d865b69b89a2d9f5922d157cfebf49baa', 'conv_vyr7i3kvcbix', '\x813928270e1689ee721ba6769f1e8638', '{"conversation":"conv_vyr7i3kvcbix","principal":"confirmed","n":4,"reason":"approval","detail":"The user is asked to confirm close."}');
INSERT INTO bridle.events VALUES (46, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_vzfsqkp4vdqv', '\x81621cc960cfd7eee162ef2075d0d31a7d1d0e1f468e3dc77ffa431626233a99', '\xb9ca6a7eca0190399111e45f22f65c4d865b69b89a2d9f5922d157cfebf49baa', '\x5128ec1576f8cd520a67ba158039113a4bc010490ef2f06ca931d16937b42f14', 'conv_vyr7i3kvcbix', '\x8d4b5330576663a499885f2b4aeb3fe0', '{"conversation":"conv_vyr7i3kvcbix","principal":"confirmed","n":5,"approval":"apr_vzfsqkp4vdqv_1","answer":"approved","by":"confirmed","verified":true,"as_user":true,"message":"yes"}');
INSERT INTO bridle.events VALUES (47, '2000-01-01T00:00:00.000Z', 'resumed', 'run_vzfsqkp4vdqv', '\x561658c72900e3b06ac9284ad8392a513575e77e726620b87ca73f7d6264af19', '\x5128ec1576f8cd520a67ba158039113a4bc010490ef2f06ca931d16937b42f14', '\xd16ef8f28af909936daff2a871f4c060fa0cbf7ea0c0819c5f98a4f0e409250f', 'conv_vyr7i3kvcbix', '\x17128784dbc8da73dfdb480dcc8b14a8', '{"conversation":"conv_vyr7i3kvcbix","principal":"confirmed","n":6}');
INSERT INTO bridle.events VALUES (48, '2000-01-01T00:00:00.000Z', 'decided', 'run_vzfsqkp4vdqv', '\x350f45f3c2832535b23c2237ed9a6d3002076c8dd1845f4f8eb057fdc71c8184', '\xd16ef8f28af909936daff2a871f4c060fa0cbf7ea0c0819c5f98a4f0e409250f', '\x8158e0f7b640c08fbd378f91832f8aa8e36d7b25876096a27dfe1bbe0ea7b840', 'conv_vyr7i3kvcbix', '\x87885d4130d5ffb5471908464ec079d2', '{"conversation":"conv_vyr7i3kvcbix","principal":"confirmed","n":7,"call":"call_vzfsqkp4vdqv_1","tool":"close","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"running","rule":"C1","args":{},"asks":[{"rule":"C1"}],"says":{"text":"Close the account"},"write":true,"lock":"confirmed","definition":"a08530785aa7c0b229e402609f4cd9bf8997bd339168406479be77c86c46964f","approved":"apr_vzfsqkp4vdqv_1"}');
INSERT INTO bridle.events VALUES (49, '2000-01-01T00:00:00.000Z', 'finished', 'run_vzfsqkp4vdqv', '\x9f1b563f515fd8c11792d3044b2e01f1950a24a6441580fae4e7c2ac5b1ca6c4', '\x8158e0f7b640c08fbd378f91832f8aa8e36d7b25876096a27dfe1bbe0ea7b840', '\x62cb9cac30b8f9847976de8222ac63b0568eafbd53e084b87cadd8dcaef52060', 'conv_vyr7i3kvcbix', '\x158d4add0fe35bc84191aeffc19c3488', '{"conversation":"conv_vyr7i3kvcbix","principal":"confirmed","n":8,"call":"call_vzfsqkp4vdqv_1","status":"executed","result":{},"taints":true,"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (50, '2000-01-01T00:00:00.000Z', 'replied', 'run_vzfsqkp4vdqv', '\xd38545e8afc9a951324bae722abad01fca7ecba6c4214138cc65327b91f5182e', '\x62cb9cac30b8f9847976de8222ac63b0568eafbd53e084b87cadd8dcaef52060', '\x47438538fdf8877110844a4a8f3f075d837fe3f0a3a65ccbeb9513c70facf9bd', 'conv_vyr7i3kvcbix', '\xb1969e8b1ab2e0932a95eca1da64e0e8', '{"conversation":"conv_vyr7i3kvcbix","principal":"confirmed","n":9,"kind":"answer","text":"That is all.","tainted":true}');
INSERT INTO bridle.events VALUES (51, '2000-01-01T00:00:00.000Z', 'stopped', 'run_vzfsqkp4vdqv', '\x24b4533a85ebb144339eb4e8f2da7ad20b2dcf372fc9d206acfe93e92f33a843', '\x47438538fdf8877110844a4a8f3f075d837fe3f0a3a65ccbeb9513c70facf9bd', '\xb2568f2f893795233cdffd15f218d9c914e89c24f4857d441cea01369061d7af', 'conv_vyr7i3kvcbix', '\x30efbca5542699f9b5752cc4523d5103', '{"conversation":"conv_vyr7i3kvcbix","principal":"confirmed","n":10,"reason":"answered"}');
INSERT INTO bridle.events VALUES (52, '2000-01-01T00:00:00.000Z', 'started', 'run_3idrjoytgqdm', '\x29cfffd718be258b6c26169a2b30c1ea41b20607b824f70b9fd3f055954f271b', '\xb2568f2f893795233cdffd15f218d9c914e89c24f4857d441cea01369061d7af', '\x692274527604cf19a657ac5dbd9cfa97e33695e76f9865f02e92a8d3bf1bcbdf', 'conv_u7szv2254g27', '\x159b82a1f5bd98509d63d1bfa2315f9f', '{"conversation":"conv_u7szv2254g27","principal":"withdrawn","n":1,"agent":"shop","turn":1,"caller":{"id":"withdrawn","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (53, '2000-01-01T00:00:00.000Z', 'replied', 'run_3idrjoytgqdm', '\x0d1b6a801fb7af8b05d679b00a437044815f7be9378a1cd77dfa861ab05e4887', '\x692274527604cf19a657ac5dbd9cfa97e33695e76f9865f02e92a8d3bf1bcbdf', '\xdc3a36f4b0230b0212a5cf05e5b773c95b76fab06ee057302c5e8d7309c32c15', 'conv_u7szv2254g27', '\x9fc067c99c5e4925a5fdcddbe3760d20', '{"conversation":"conv_u7szv2254g27","principal":"withdrawn","n":2,"kind":"calls","calls":[{"tool":"close","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (54, '2000-01-01T00:00:00.000Z', 'decided', 'run_3idrjoytgqdm', '\x6da4c049545f3e844d7e2d009967273b0d64424991b214019dfc2e1ed1fad975', '\xdc3a36f4b0230b0212a5cf05e5b773c95b76fab06ee057302c5e8d7309c32c15', '\x071f9c192ee0aa6f3a4c42e4ee2f8962ebb46ff701561203e31563a446667a93', 'conv_u7szv2254g27', '\x1dff8bd7b1d774f52523d9c73631c51e', '{"conversation":"conv_u7szv2254g27","principal":"withdrawn","n":3,"call":"call_3idrjoytgqdm_1","tool":"close","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"C1","args":{},"asks":[{"rule":"C1"}],"who":"user","says":{"text":"Close the account"},"write":true,"lock":"withdrawn","definition":"a08530785aa7c0b229e402609f4cd9bf8997bd339168406479be77c86c46964f","opens":"apr_3idrjoytgqdm_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (55, '2000-01-01T00:00:00.000Z', 'stopped', 'run_3idrjoytgqdm', '\x9f817b588ac4748858c6eadfd49cc72f9b1c5c0c4e575b59dbff1569ebc9d6df', '\x071f9c192ee0aa6f3a4c42e4ee2f8962ebb46ff701561203e31563a446667a93', '\xae953a07cdb08aa0a08dc477608ba89a0e6ba03953e23851842d9bb7688868e9', 'conv_u7szv2254g27', '\x26e1b1b93734d371838f8cfc326ccc89', '{"conversation":"conv_u7szv2254g27","principal":"withdrawn","n":4,"reason":"approval","detail":"The user is asked to confirm close."}');
INSERT INTO bridle.events VALUES (56, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_3idrjoytgqdm', '\x9c695c92f8dd90e1b09e497963a6e1219a89c528193d9cb01568b11dc25faef4', '\xae953a07cdb08aa0a08dc477608ba89a0e6ba03953e23851842d9bb7688868e9', '\xa279baf895e2ed2ae04e6f1269111ced9c44f996fdd2a5fead2cb3d3a82788d3', 'conv_u7szv2254g27', '\x04f0bc0cdbea92970c3bd894597d2bed', '{"conversation":"conv_u7szv2254g27","principal":"withdrawn","n":5,"approval":"apr_3idrjoytgqdm_1","answer":"withdrawn","by":"withdrawn","verified":true,"as_user":true}');
INSERT INTO bridle.events VALUES (57, '2000-01-01T00:00:00.000Z', 'stopped', 'run_3idrjoytgqdm', '\x78cbc2bf75cd4e01fd843df62be477961d912189da167896ac0214a6d117deb7', '\xa279baf895e2ed2ae04e6f1269111ced9c44f996fdd2a5fead2cb3d3a82788d3', '\xe8a3a11a65ce56ef286471a0bd41fab4133b1aecfc479759ca716ad9b7dc4201', 'conv_u7szv2254g27', '\xea50e2f6b078734028926e01506e9d85', '{"conversation":"conv_u7szv2254g27","principal":"withdrawn","n":6,"reason":"cancelled","detail":"The user did not confirm, and went on to something else. Nothing more will start.","by":"withdrawn"}');
INSERT INTO bridle.events VALUES (58, '2000-01-01T00:00:00.000Z', 'started', 'run_rvoujnldozez', '\x036b52e08764df4e8ecfa9b7b8491589772cbc657e10d55189576d2a953eeb09', '\xe8a3a11a65ce56ef286471a0bd41fab4133b1aecfc479759ca716ad9b7dc4201', '\xa0d9344c9e2835e4a0109f3a2df0208a40a934b597f1392a1cde38aeda7229c1', 'conv_u7szv2254g27', '\x7c06752f790bd8335e70647d758d7a4e', '{"conversation":"conv_u7szv2254g27","principal":"withdrawn","n":7,"agent":"shop","turn":2,"caller":{"id":"withdrawn","verified":true},"message":"Let me think.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (59, '2000-01-01T00:00:00.000Z', 'replied', 'run_rvoujnldozez', '\x3f1b954520b49602eaf2b5fc1775bed865be69dd0d34c22ed0b9ff0fbd6cfe0f', '\xa0d9344c9e2835e4a0109f3a2df0208a40a934b597f1392a1cde38aeda7229c1', '\x64ff08904cb107269bc440980371f3c94e812438b0155d4db41205124a301c41', 'conv_u7szv2254g27', '\x552299913136b5e44db11b03da3d4e0c', '{"conversation":"conv_u7szv2254g27","principal":"withdrawn","n":8,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (60, '2000-01-01T00:00:00.000Z', 'stopped', 'run_rvoujnldozez', '\x873b3b18fabc7f6c9abd21330e53daa5de6c1ddc3e4e58108f1a5d71ca5fa99c', '\x64ff08904cb107269bc440980371f3c94e812438b0155d4db41205124a301c41', '\xc6162621485474fc50f375859a003b627f480896c8a85b43aaa2623c66b0c599', 'conv_u7szv2254g27', '\x36ce2b596fc7a5e17bdc3febf08b344a', '{"conversation":"conv_u7szv2254g27","principal":"withdrawn","n":9,"reason":"answered"}');
INSERT INTO bridle.events VALUES (61, '2000-01-01T00:00:00.000Z', 'started', 'run_ojw42lu5vtqv', '\x8494ac01f772c5e1bc533b18fe535e8652681770b0cb17441046655b65aa017a', '\xc6162621485474fc50f375859a003b627f480896c8a85b43aaa2623c66b0c599', '\x0c877d60b52452a193591d0fe9f9e4ae26d4d05320d425a448c2ad70b84de769', '', NULL, NULL);
INSERT INTO bridle.events VALUES (62, '2000-01-01T00:00:00.000Z', 'replied', 'run_ojw42lu5vtqv', '\x9eceeefb4939581d402e9dcbb52fb8a09a4ff95a77d1f4d5832b789ea9a07149', '\x0c877d60b52452a193591d0fe9f9e4ae26d4d05320d425a448c2ad70b84de769', '\x228c74f367a9d26eeb02495e3775a3983e858aede38d066c7028ea6705ee60a3', '', NULL, NULL);
INSERT INTO bridle.events VALUES (63, '2000-01-01T00:00:00.000Z', 'decided', 'run_ojw42lu5vtqv', '\x1639359112aef2c70890f28aba854fe6e7730c4e934479162eef1f25486d243c', '\x228c74f367a9d26eeb02495e3775a3983e858aede38d066c7028ea6705ee60a3', '\xc4e88fb15289ef1075b52875c93c80daa4ed60d0f693c7a496d1d9f28822aaee', '', NULL, NULL);
INSERT INTO bridle.events VALUES (64, '2000-01-01T00:00:00.000Z', 'stopped', 'run_ojw42lu5vtqv', '\x0daa58eba5090f4e205d194caf5f41e7312d5ded1d7700ddc63026316b2a9706', '\xc4e88fb15289ef1075b52875c93c80daa4ed60d0f693c7a496d1d9f28822aaee', '\x08eb9e2a6b5545907405aa588278f102ab742e5575a79fe2d62917cafc119489', '', NULL, NULL);
INSERT INTO bridle.events VALUES (65, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_ojw42lu5vtqv', '\xcf9faf5beea23f8cb029cdd3b6fc9b3082dc5af0b6e4273b7ab4d78f8f04c518', '\x08eb9e2a6b5545907405aa588278f102ab742e5575a79fe2d62917cafc119489', '\xc5abfcabea68b3c00e40436cbd04530931c4bd5eae581b8e55512422532cfee5', '', NULL, NULL);
INSERT INTO bridle.events VALUES (66, '2000-01-01T00:00:00.000Z', 'resumed', 'run_ojw42lu5vtqv', '\x584d40e5b2377dfe40fab2c65ae4b2613dd4b91454f81aed540020a73fb009fc', '\xc5abfcabea68b3c00e40436cbd04530931c4bd5eae581b8e55512422532cfee5', '\xf55d254a5599d7bfaaa912c9a57900d696f9e75dedf47c8416c07744d1b2809c', '', NULL, NULL);
INSERT INTO bridle.events VALUES (67, '2000-01-01T00:00:00.000Z', 'decided', 'run_ojw42lu5vtqv', '\xa9430d740abf15278213a34bf5625d6f439eb952b166ee9f92876c1ffbc5c09a', '\xf55d254a5599d7bfaaa912c9a57900d696f9e75dedf47c8416c07744d1b2809c', '\x9c825368a6ea745977cbe2fcdd18cc0efc9218f0881868befdcfac2decae1f4c', '', NULL, NULL);
INSERT INTO bridle.events VALUES (68, '2000-01-01T00:00:00.000Z', 'finished', 'run_ojw42lu5vtqv', '\xddea8e4dd368469808a4654b838c3e1cff7198040959e55b5c369b576b209aab', '\x9c825368a6ea745977cbe2fcdd18cc0efc9218f0881868befdcfac2decae1f4c', '\xdb6c23b9fa719f3e38362837df857035eccf35498c23b6a300186d743440c007', '', NULL, NULL);
INSERT INTO bridle.events VALUES (69, '2000-01-01T00:00:00.000Z', 'replied', 'run_ojw42lu5vtqv', '\x9472c27680b5461c76db6c327d0ba4ac1b5464ef22168ffaeb73f703d32143e0', '\xdb6c23b9fa719f3e38362837df857035eccf35498c23b6a300186d743440c007', '\xf97d595896c21a113187721636d293a877ef52c8c58f04157566793b32b38ff3', '', NULL, NULL);
INSERT INTO bridle.events VALUES (70, '2000-01-01T00:00:00.000Z', 'stopped', 'run_ojw42lu5vtqv', '\x9e5661bf83faf6cca0e1f4db079b5175d28ef304c02163d2089eb61fc361229f', '\xf97d595896c21a113187721636d293a877ef52c8c58f04157566793b32b38ff3', '\x8274ec3a9a694d3ecf831c064f89893458a8ec30dcc22a5c770fbf6036cf9072', '', NULL, NULL);
INSERT INTO bridle.events VALUES (71, '2000-01-01T00:00:00.000Z', 'started', 'run_ofjkjihojr7c', '\x7e3d60356fbcfd360e3d167fc03a76949bbb0f308185eff49267aeef287f46ad', '\x8274ec3a9a694d3ecf831c064f89893458a8ec30dcc22a5c770fbf6036cf9072', '\xc102efe9f44f6daa2eb9cd4a924278db2b4e5a28b3a4655a02405182824b30ea', 'conv_nvuhfo7hbha6', '\x76096d9610a42c09cf58befa2db3e201', '{"conversation":"conv_nvuhfo7hbha6","principal":"in_doubt","n":1,"agent":"shop","turn":1,"caller":{"id":"in_doubt","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (72, '2000-01-01T00:00:00.000Z', 'replied', 'run_ofjkjihojr7c', '\xf151506b8f7461b21c679f554af2a923a3528307130c1d43b67cf920aeb2dace', '\xc102efe9f44f6daa2eb9cd4a924278db2b4e5a28b3a4655a02405182824b30ea', '\x3a064eca3228b68be7e03efcfb2b21cb95c3d8d37d011ee8b4a9282cc0df6b0b', 'conv_nvuhfo7hbha6', '\x5abfc5a597ad14badc860ea2e6d1bad9', '{"conversation":"conv_nvuhfo7hbha6","principal":"in_doubt","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 5}","write":true}]}');
INSERT INTO bridle.events VALUES (73, '2000-01-01T00:00:00.000Z', 'decided', 'run_ofjkjihojr7c', '\x3645f20de85c8e9de6bc5a8d3ac46d2fa69a5078542643c61386493fac7ab01b', '\x3a064eca3228b68be7e03efcfb2b21cb95c3d8d37d011ee8b4a9282cc0df6b0b', '\x387bcd9cc1ff7309dfd342aa489ccdf45ce138b1ef150a9f74205ba3d120451e', 'conv_nvuhfo7hbha6', '\x3ebd5205d9fa281bfc906a4805dcd00d', '{"conversation":"conv_nvuhfo7hbha6","principal":"in_doubt","n":3,"call":"call_ofjkjihojr7c_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"R2","args":{"amount":5,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"in_doubt","amount":"5","used":"0"}],"write":true,"lock":"in_doubt","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14"}');
INSERT INTO bridle.events VALUES (74, '2000-01-01T00:00:00.000Z', 'finished', 'run_ofjkjihojr7c', '\x0c241365ce237c1eb4dd5663ecb5da885470c19956dbcaedd2746ab1c6a89c41', '\x387bcd9cc1ff7309dfd342aa489ccdf45ce138b1ef150a9f74205ba3d120451e', '\xa9b5e60c44df9c0ac2f56f008b99b3b1f94cabc60bb37cb0c4c0e10970b2a699', 'conv_nvuhfo7hbha6', '\xb17f2c144e1b9c008400fc0baff9a357', '{"conversation":"conv_nvuhfo7hbha6","principal":"in_doubt","n":4,"call":"call_ofjkjihojr7c_1","status":"in_doubt","error":"timed out","trusted":true}');
INSERT INTO bridle.events VALUES (75, '2000-01-01T00:00:00.000Z', 'stopped', 'run_ofjkjihojr7c', '\x2fbeb4ab0db7ec06acd23c891164d6fe406b4002d7c64b5c4ad4dceb5dd47a25', '\xa9b5e60c44df9c0ac2f56f008b99b3b1f94cabc60bb37cb0c4c0e10970b2a699', '\x661bb9a87ddf9728ca42aa2c48b71b4e7bbdccef2f21eefeddae1125f8c1e73b', 'conv_nvuhfo7hbha6', '\x3628555f43cc10500bf319c5dfdf25b7', '{"conversation":"conv_nvuhfo7hbha6","principal":"in_doubt","n":5,"reason":"in_doubt","detail":"Nobody knows whether refund (call_ofjkjihojr7c_1) happened. A person must find out, and resolve it."}');
INSERT INTO bridle.events VALUES (76, '2000-01-01T00:00:00.000Z', 'started', 'run_q6zfmum7yu2a', '\xc6cbad6ce9b85f66722a73b29f986030ea9231bcbf0cca9f8f622efa0ba05d70', '\x661bb9a87ddf9728ca42aa2c48b71b4e7bbdccef2f21eefeddae1125f8c1e73b', '\x92c370d38feb5b32922d86e76fbeae8eb3a55e00915d9b46ebc2c03af1c88eb4', 'conv_ayud5g4sqwxc', '\x53c443e65aec06598a554738a5b29f11', '{"conversation":"conv_ayud5g4sqwxc","principal":"resolved","n":1,"agent":"shop","turn":1,"caller":{"id":"resolved","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (77, '2000-01-01T00:00:00.000Z', 'replied', 'run_q6zfmum7yu2a', '\x9f69f29060ce4b898d3793226366e37b4d36e2fba0757e12896aa4d2a248ae9c', '\x92c370d38feb5b32922d86e76fbeae8eb3a55e00915d9b46ebc2c03af1c88eb4', '\x9d5d549ff52127d06a7c182b0c29d105ff1178ea0b0db33c0fd24661560cb541', 'conv_ayud5g4sqwxc', '\x9cf4efecd9c9296c830c75a7700b5958', '{"conversation":"conv_ayud5g4sqwxc","principal":"resolved","n":2,"kind":"calls","calls":[{"tool":"mail","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (78, '2000-01-01T00:00:00.000Z', 'decided', 'run_q6zfmum7yu2a', '\x2f6ed46b4d38eb7813fddf792a7ee8bbbd04ea45fe1aad4c0f2f3e65d8569c36', '\x9d5d549ff52127d06a7c182b0c29d105ff1178ea0b0db33c0fd24661560cb541', '\x0a4c2f2b5c567f748347a152dd4769333a55a7fea2c6c793e5125a3588bdc54b', 'conv_ayud5g4sqwxc', '\x9c58bf2a8e2f33cb2addf5287e14aa68', '{"conversation":"conv_ayud5g4sqwxc","principal":"resolved","n":3,"call":"call_q6zfmum7yu2a_1","tool":"mail","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"M1","args":{},"write":true,"lock":"resolved","definition":"70a5c164ed3f8852b0e8964a0915db3f765bf60ae61e4523dff7469dfc336aa0"}');
INSERT INTO bridle.events VALUES (79, '2000-01-01T00:00:00.200Z', 'retried', 'run_q6zfmum7yu2a', '\x5814258717c5b41f132e8ed9b4e86cb8143e0159ef0ecae1ebeca2e9d6358214', '\x0a4c2f2b5c567f748347a152dd4769333a55a7fea2c6c793e5125a3588bdc54b', '\x6183b9bcc957f1334c1a0e6c9ab36d5c6c8759ec07429aead5253b08497b3f65', 'conv_ayud5g4sqwxc', '\xe476371c990e3e0376d31da1109b3d46', '{"conversation":"conv_ayud5g4sqwxc","principal":"resolved","n":4,"call":"call_q6zfmum7yu2a_1","cause":"timed out"}');
INSERT INTO bridle.events VALUES (80, '2000-01-01T00:00:01.200Z', 'retried', 'run_q6zfmum7yu2a', '\xbfd24c93e8d98ba29704f062ac2cbd2a37d2cca9554761be4057795772034f91', '\x6183b9bcc957f1334c1a0e6c9ab36d5c6c8759ec07429aead5253b08497b3f65', '\xe84c40fd0d02592de91a015599b8a0fe7a3e7e5ef3a6257e2b6b67b11eabba6b', 'conv_ayud5g4sqwxc', '\x6d151efe1b9098033cca898de278523d', '{"conversation":"conv_ayud5g4sqwxc","principal":"resolved","n":5,"call":"call_q6zfmum7yu2a_1","cause":"timed out"}');
INSERT INTO bridle.events VALUES (81, '2000-01-01T00:00:01.200Z', 'finished', 'run_q6zfmum7yu2a', '\x523966c04feef8473cddeaf3b2c3673d30ffd12a7b64cb20e6bd161cb0b133af', '\xe84c40fd0d02592de91a015599b8a0fe7a3e7e5ef3a6257e2b6b67b11eabba6b', '\x3695ceff014f48c9511c36c1ae797ed24f030967d93a27caa594e46ee3fcbc55', 'conv_ayud5g4sqwxc', '\x45a17fbf79e842e41ea66aa671fd2333', '{"conversation":"conv_ayud5g4sqwxc","principal":"resolved","n":6,"call":"call_q6zfmum7yu2a_1","status":"in_doubt","error":"timed out","taints":true}');
INSERT INTO bridle.events VALUES (82, '2000-01-01T00:00:01.200Z', 'stopped', 'run_q6zfmum7yu2a', '\x5c611c0b43ab5c454a6a00c787ae30234c1067c55e4631871789d0f72c45950c', '\x3695ceff014f48c9511c36c1ae797ed24f030967d93a27caa594e46ee3fcbc55', '\xb774a78a6ab407427e297368de147ce7af5497b737656bb27457479b2e770add', 'conv_ayud5g4sqwxc', '\x5d035e576324c7f71e2186ef6c65d011', '{"conversation":"conv_ayud5g4sqwxc","principal":"resolved","n":7,"reason":"in_doubt","detail":"Nobody knows whether mail (call_q6zfmum7yu2a_1) happened. A person must find out, and resolve it."}');
INSERT INTO bridle.events VALUES (83, '2000-01-01T00:00:01.200Z', 'resolved', 'run_q6zfmum7yu2a', '\x3dcd71e94fe27181e96902320e871c66a9b7926c341779f6120b79977045b2e9', '\xb774a78a6ab407427e297368de147ce7af5497b737656bb27457479b2e770add', '\xd9dd17f5183f1874371f803f2e77f74c2cebdee63974db094531bb9116629f50', 'conv_ayud5g4sqwxc', '\x26af0eb584c9569f7cc9512ad87b1ca7', '{"conversation":"conv_ayud5g4sqwxc","principal":"resolved","n":8,"call":"call_q6zfmum7yu2a_1","happened":true,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (84, '2000-01-01T00:00:01.200Z', 'resumed', 'run_q6zfmum7yu2a', '\x71bf50f2754bb93e13a97e9ae0f81a0fc46bf15a9f38de811a950e72342d8c6a', '\xd9dd17f5183f1874371f803f2e77f74c2cebdee63974db094531bb9116629f50', '\xa8d708224c6bf6fec79c6b0f2e20f3567dfae6b1e92bbadcd9349e279bcd0d92', 'conv_ayud5g4sqwxc', '\x8223481e5f31b1bcf49ef64188192a2f', '{"conversation":"conv_ayud5g4sqwxc","principal":"resolved","n":9}');
INSERT INTO bridle.events VALUES (85, '2000-01-01T00:00:01.200Z', 'replied', 'run_q6zfmum7yu2a', '\x9b3be32b6146fa6b4892fcd01b858beb8ed650069eddf8b80a9f26d6d37bbfe4', '\xa8d708224c6bf6fec79c6b0f2e20f3567dfae6b1e92bbadcd9349e279bcd0d92', '\x6f57c4bff823dd1508550de66f5503acd11ce35ca87d9b3f5f8fad9715989aac', 'conv_ayud5g4sqwxc', '\xe15db641117f3ebf0a6054a52e40267f', '{"conversation":"conv_ayud5g4sqwxc","principal":"resolved","n":10,"kind":"answer","text":"That is all.","tainted":true}');
INSERT INTO bridle.events VALUES (86, '2000-01-01T00:00:01.200Z', 'stopped', 'run_q6zfmum7yu2a', '\xefe196fac0f41277513ad5f7d26ddc23211e3a7e428309c1f320707d9f18fc02', '\x6f57c4bff823dd1508550de66f5503acd11ce35ca87d9b3f5f8fad9715989aac', '\x028f536f50745a2366cef59905c4c942630c40c669c9688b57b78378e468135d', 'conv_ayud5g4sqwxc', '\x2be6f22825a6f6da8f0487db1c12626a', '{"conversation":"conv_ayud5g4sqwxc","principal":"resolved","n":11,"reason":"answered"}');
INSERT INTO bridle.events VALUES (87, '2000-01-01T00:00:01.200Z', 'unlocked', '', '\x32321cd32432384417e75268424dc21c520e95ca11c8348ad33e65526b94908f', '\x028f536f50745a2366cef59905c4c942630c40c669c9688b57b78378e468135d', '\xb302a9b09d0f87f986c96b83abfcf36adb25962988d618c1ffa807c1e108acce', 'f6ed59df8e05a28fece6edc67888ca23', '\x4c03704f947aae3a6bf0d14774e10e03', '{"principal":"unlocked","by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (88, '2000-01-01T00:00:01.200Z', 'erased', '', '\x844b872c6eb1371330de773fd07d9ca5d5bcf8611e46ca4673d34964fba1febb', '\xb302a9b09d0f87f986c96b83abfcf36adb25962988d618c1ffa807c1e108acce', '\x78400a5f137ce09dfc389dc70d7f216302fe77e71d672a5cfd275186a26e52ba', '', '\x5b5a38450beba03cfe6682c09120d1c2', '{"erased":[[61,70]],"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (89, '2000-01-01T00:00:01.200Z', 'paused', '', '\xb010e526c925c9c56e9040ed9b847ccc6e54adb16cdcd3a906c8abbd3c385000', '\x78400a5f137ce09dfc389dc70d7f216302fe77e71d672a5cfd275186a26e52ba', '\xb296e92dfe81c6e72aa02bbd1508bbeeb578783e7e08789f299de6408e37e3ce', '', '\x589fd7b25ce44a1a3fe9586ee2ebf074', '{"agent":"shop","tool":"mail","on":true,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (90, '2000-01-01T00:00:01.200Z', 'started', 'run_acl2nq6eofbw', '\xbfd0eab084d5db18c3f55cd5a9b6d8800b0ce302b286ebb2146a2a26de7c8838', '\xb296e92dfe81c6e72aa02bbd1508bbeeb578783e7e08789f299de6408e37e3ce', '\x492daaf3d83691726ce628b11f6a8f25d90e5a0a7c5814e9b9a6c631fd9bd7d7', 'conv_6vhcxbdtsri3', '\xf8422a547a64f869a49d9475835170ad', '{"conversation":"conv_6vhcxbdtsri3","principal":"held","n":1,"agent":"shop","turn":1,"caller":{"id":"held","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (91, '2000-01-01T00:00:01.200Z', 'replied', 'run_acl2nq6eofbw', '\xa9dcbde2910a9f4aa9664608edf5fc2231d9630e3ac5fa88d1b8cd7da3f50ebe', '\x492daaf3d83691726ce628b11f6a8f25d90e5a0a7c5814e9b9a6c631fd9bd7d7', '\xe99ee2bc69484e38c3133094646edce7ebfdbbb0676f56b367f3a6dc9b439fd4', 'conv_6vhcxbdtsri3', '\x5d58d202b50a2efb8ff287f5086d29f1', '{"conversation":"conv_6vhcxbdtsri3","principal":"held","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 620}","write":true}]}');
INSERT INTO bridle.events VALUES (92, '2000-01-01T00:00:01.200Z', 'decided', 'run_acl2nq6eofbw', '\x67ed635794a34169b6923eefd5e61ffc90853fd30695960c3879ce5097fe516b', '\xe99ee2bc69484e38c3133094646edce7ebfdbbb0676f56b367f3a6dc9b439fd4', '\xc87fad2e7796427e4462927bee63b3c5c91aa3812b6f712adb6ec2786acc2703', 'conv_6vhcxbdtsri3', '\x443d58066f79ea80cd8f9598b88d86d4', '{"conversation":"conv_6vhcxbdtsri3","principal":"held","n":3,"call":"call_acl2nq6eofbw_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:01.2Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":620,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"who":"approver","told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"held","amount":"620","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"held","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_acl2nq6eofbw_1","expires":"2000-01-04T00:00:01.2Z"}');
INSERT INTO bridle.events VALUES (93, '2000-01-01T00:00:01.200Z', 'stopped', 'run_acl2nq6eofbw', '\x51add7efa03f78a6ce269e88e44499ff10d000263833c7e280fdc7763e2db380', '\xc87fad2e7796427e4462927bee63b3c5c91aa3812b6f712adb6ec2786acc2703', '\x589a60c66532c94f24c276380db1291a3b5053c259a7e13e8f078664a9db0fdb', 'conv_6vhcxbdtsri3', '\x84721b80ab5b162893c76ac63020f824', '{"conversation":"conv_6vhcxbdtsri3","principal":"held","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (94, '2000-01-01T00:00:01.200Z', 'restored', '', '\xbaea36c10ba03b1c4e311074de70d0712787cf224d83f8c42ab24a251b1d1d1d', '\x589a60c66532c94f24c276380db1291a3b5053c259a7e13e8f078664a9db0fdb', '\xcba68aecee0b4e029927e9e5c8894be18a7651215ae11e03c080a0445e88fe19', '', '\xefd25661cc19632cdcf9ba3112818c6d', '{"cause":"A person said so.","by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (95, '2000-01-01T00:00:01.200Z', 'stopped', 'run_ko4ja3qb3knv', '\xc20d2b0b336be7756d44f203e7c2ec6e3c7997923b03f06e185b0693c92877b2', '\xcba68aecee0b4e029927e9e5c8894be18a7651215ae11e03c080a0445e88fe19', '\x82261c679ec3cc542fc30501625f42fb352e00fce186e3f9df9f74d061c53a15', 'conv_ylwh4dwf2cs2', '\x758c60688a0cf27f4d9021d0421b6ab5', '{"conversation":"conv_ylwh4dwf2cs2","principal":"waiting","n":5,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (96, '2000-01-01T00:00:01.200Z', 'stopped', 'run_uvqe7slmuy3x', '\xea1ada783d2a608b05cbf6a6771080f558c1bdd0fef1254e000189eb93c4ab11', '\x82261c679ec3cc542fc30501625f42fb352e00fce186e3f9df9f74d061c53a15', '\x771cbddc5c4db7f670864555bc8cce4a2520b0282e3ce914b668e2c5bfbb58fb', 'conv_lp3wzs6lldod', '\xd3c7494a0748eb326b1e75f174ebc209', '{"conversation":"conv_lp3wzs6lldod","principal":"asked","n":5,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (97, '2000-01-01T00:00:01.200Z', 'stopped', 'run_ofjkjihojr7c', '\x4dd4eaabf466c2867e9627c1259208fdff973599f6408451a21f00987611baad', '\x771cbddc5c4db7f670864555bc8cce4a2520b0282e3ce914b668e2c5bfbb58fb', '\x8c16dfae065a4f53d40680479fe49d86235a2d520d3e97cfc34a08d3e390479b', 'conv_nvuhfo7hbha6', '\x4ffcd841033ae0643e098d02a7cfb605', '{"conversation":"conv_nvuhfo7hbha6","principal":"in_doubt","n":6,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (98, '2000-01-01T00:00:01.200Z', 'stopped', 'run_acl2nq6eofbw', '\x961ff07847f23208ce0fe16834ac50c5a902065f1bad18f45e7fefe53c59c09e', '\x8c16dfae065a4f53d40680479fe49d86235a2d520d3e97cfc34a08d3e390479b', '\x6b95064ec92d2d30e5bc557056f977716e4ee53035c296f23ab31c020e747713', 'conv_6vhcxbdtsri3', '\xe97503cfd441557eba8d46d04c58fb01', '{"conversation":"conv_6vhcxbdtsri3","principal":"held","n":5,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (99, '2000-01-01T00:00:01.200Z', 'released', 'run_ko4ja3qb3knv', '\xc764c6e5da37ffb07d1a2f2685b03522cd94b3ed145c06703fcfced789a4aede', '\x6b95064ec92d2d30e5bc557056f977716e4ee53035c296f23ab31c020e747713', '\x2876a66ec8a15abcc92fc99243a15a6197c4cc44728c3f8afc022e9a98b33257', 'conv_ylwh4dwf2cs2', '\x7e3bec6de712196d4688f1d6a8551da1', '{"conversation":"conv_ylwh4dwf2cs2","principal":"waiting","n":6,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (100, '2000-01-01T00:00:01.200Z', 'stopped', 'run_ko4ja3qb3knv', '\x24a32c3b96e1ba51156c33aabadeaabf08ab15c09fb8783fadd25e211d160a35', '\x2876a66ec8a15abcc92fc99243a15a6197c4cc44728c3f8afc022e9a98b33257', '\xae017cdfa2b347d0ac1d47e809e24d90ff8b49b150292ae2940b62b2bffb2566', 'conv_ylwh4dwf2cs2', '\x47f242fa8afa226b5f789d925c5eb35b', '{"conversation":"conv_ylwh4dwf2cs2","principal":"waiting","n":7,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (101, '2000-01-01T00:00:01.200Z', 'released', 'run_ofjkjihojr7c', '\x5c67cb095c584e4df4a26eda93e7357b14ab9ba47d4fb519b96c6ab2118defc8', '\xae017cdfa2b347d0ac1d47e809e24d90ff8b49b150292ae2940b62b2bffb2566', '\xeec1150f824b3eb16ab9466371bd466da44c9c2f1473a16e037cebe6d2f763d8', 'conv_nvuhfo7hbha6', '\x2d1672cc7c890752cf2427de26445ca4', '{"conversation":"conv_nvuhfo7hbha6","principal":"in_doubt","n":7,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (102, '2000-01-01T00:00:01.200Z', 'stopped', 'run_ofjkjihojr7c', '\xd89ca33802b55ccf1f8a119ae55bb9760e9be2edb6e9e7172d004f63104b7a37', '\xeec1150f824b3eb16ab9466371bd466da44c9c2f1473a16e037cebe6d2f763d8', '\x8e1e3b0bfecdc88ffe7b2613f3959c6e6842af7ab856d5d0b25d6fa0f7d23b0e', 'conv_nvuhfo7hbha6', '\xf5ae8a561f5519bf8ff13d511c321571', '{"conversation":"conv_nvuhfo7hbha6","principal":"in_doubt","n":8,"reason":"in_doubt","detail":"Nobody knows whether refund (call_ofjkjihojr7c_1) happened. A person must find out, and resolve it."}');
INSERT INTO bridle.events VALUES (103, '2000-01-01T00:00:01.200Z', 'released', 'run_uvqe7slmuy3x', '\x650f619728dfc296a84d8cadcdc52fcde92592bcebfdb9efc993484afdb30f66', '\x8e1e3b0bfecdc88ffe7b2613f3959c6e6842af7ab856d5d0b25d6fa0f7d23b0e', '\xcc32e007d59d80792a08fd52bbd0ca5572c4d469c507a4f4d8a7563485beee3d', 'conv_lp3wzs6lldod', '\x87579396a99cc67e86390350d3ba23f9', '{"conversation":"conv_lp3wzs6lldod","principal":"asked","n":6,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (104, '2000-01-01T00:00:01.200Z', 'stopped', 'run_uvqe7slmuy3x', '\x79f9d30e9eaeaa64b6c5b7f618a0c838d9bb2dd533e252fb4728aa161b325fc8', '\xcc32e007d59d80792a08fd52bbd0ca5572c4d469c507a4f4d8a7563485beee3d', '\x9cfe81f12685045e25300f46068e62c0cce0583e7c882097c6a0469af35a4e2b', 'conv_lp3wzs6lldod', '\xaf34ec53a1549560089ae821f5773454', '{"conversation":"conv_lp3wzs6lldod","principal":"asked","n":7,"reason":"approval","detail":"The user is asked to confirm close."}');
INSERT INTO bridle.events VALUES (105, '2000-01-01T00:00:01.200Z', 'rotated', '', '\xa844ff65005cbaefb132e90debe91f59466c3abe1862dd4a56a32d32b5710e77', '\x9cfe81f12685045e25300f46068e62c0cce0583e7c882097c6a0469af35a4e2b', '\x68381ae0470c1683c664d5ad48ab639980eaccd9b0d14fc4ff452a78dc865ed8', '', '\x02066b1cece8102ad836a0a9e45d61fb', '{"previous":"bridle+6010addc+AakVTgNHR/BYxfRQTlRFUA8fnK63jG/wWDB0LsII+fSO","key":"bridle+3ed4662e+Adv8Tr7K3jTYLxapTkoJBGrhLVo2gor3ahT0udnJCdY0","by":"dana","verified":false}');



INSERT INTO bridle.format VALUES (1);
INSERT INTO bridle.format VALUES (2);
INSERT INTO bridle.format VALUES (3);









INSERT INTO bridle.instance VALUES ('7724846976831138382/00000001/57459/57716', 1, '88fd43bda74fcf3fe1872b52803fb3f322ee3d401a49d48deeca35cdf02ef157025f6815e2ad93b5d0c83fa0b9439a5abe34e7b13b7e001dab0be99f', 0, '');






INSERT INTO bridle.locks VALUES ('8031eb49cc6bbdbea69c469a00c08920', 'run_ofjkjihojr7c', 'call_ofjkjihojr7c_1', 'in_doubt', 'lock');



INSERT INTO bridle.open_approvals VALUES (21, 'apr_ko4ja3qb3knv_1', 'run_ko4ja3qb3knv', 946944000000, true);
INSERT INTO bridle.open_approvals VALUES (40, 'apr_uvqe7slmuy3x_1', 'run_uvqe7slmuy3x', 946944000000, false);
INSERT INTO bridle.open_approvals VALUES (92, 'apr_acl2nq6eofbw_1', 'run_acl2nq6eofbw', 946944001200, true);






INSERT INTO bridle.pauses VALUES ('shop', 'mail', 'dana', '', 946684801200);






INSERT INTO bridle.policies VALUES ('e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc', 'shop', 0);












INSERT INTO bridle.river_migration VALUES ('main', 1, '2026-12-29 23:10:53.985788+00');
INSERT INTO bridle.river_migration VALUES ('main', 2, '2026-12-29 23:10:53.989318+00');
INSERT INTO bridle.river_migration VALUES ('main', 3, '2026-12-29 23:10:54.004216+00');
INSERT INTO bridle.river_migration VALUES ('main', 4, '2026-12-29 23:10:54.005705+00');
INSERT INTO bridle.river_migration VALUES ('main', 5, '2026-12-29 23:10:54.00951+00');
INSERT INTO bridle.river_migration VALUES ('main', 6, '2026-12-29 23:10:54.018383+00');
INSERT INTO bridle.river_migration VALUES ('main', 7, '2026-12-29 23:10:54.02056+00');
INSERT INTO bridle.river_migration VALUES ('main', 8, '2026-12-29 23:10:54.026542+00');









INSERT INTO bridle.rulings VALUES ('run_irgacmzzemku', 'call_irgacmzzemku_1', 'allow', 'default', 'get_order', false, '', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_irgacmzzemku', 'call_irgacmzzemku_2', 'allow', 'R2', 'refund', true, 'done', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_vlptyo7t5irq', 'call_vlptyo7t5irq_1', 'ask', 'R1', 'refund', true, 'done', 'apr_vlptyo7t5irq_1', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_ko4ja3qb3knv', 'call_ko4ja3qb3knv_1', 'ask', 'R1', 'refund', true, '', 'apr_ko4ja3qb3knv_1', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_ls62zqy7qsl7', 'call_ls62zqy7qsl7_1', 'ask', 'R1', 'refund', true, '', 'apr_ls62zqy7qsl7_1', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_gaayfhtolgyz', 'call_gaayfhtolgyz_1', 'deny', 'forbidden_action', 'drop', false, 'refused', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_q4yxnnmxcgtq', 'call_q4yxnnmxcgtq_1', 'deny', 'forbidden_action', 'drop', false, 'refused', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_uvqe7slmuy3x', 'call_uvqe7slmuy3x_1', 'ask', 'C1', 'close', true, '', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_vzfsqkp4vdqv', 'call_vzfsqkp4vdqv_1', 'ask', 'C1', 'close', true, 'done', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_3idrjoytgqdm', 'call_3idrjoytgqdm_1', 'ask', 'C1', 'close', true, '', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_ofjkjihojr7c', 'call_ofjkjihojr7c_1', 'allow', 'R2', 'refund', true, '', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_q6zfmum7yu2a', 'call_q6zfmum7yu2a_1', 'allow', 'M1', 'mail', true, 'done', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_acl2nq6eofbw', 'call_acl2nq6eofbw_1', 'ask', 'R1', 'refund', true, '', 'apr_acl2nq6eofbw_1', 946684801200);



INSERT INTO bridle.runs VALUES (1, 'run_irgacmzzemku', 'conv_io4thd245xfu', 1, 'shop', 'paid', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'paid');
INSERT INTO bridle.runs VALUES (9, 'run_vlptyo7t5irq', 'conv_yyrqx74adblf', 1, 'shop', 'edited', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'edited');
INSERT INTO bridle.runs VALUES (19, 'run_ko4ja3qb3knv', 'conv_ylwh4dwf2cs2', 1, 'shop', 'waiting', 'blocked', 'approval', 946684800000, 946684801200, 'library', false, false, 0, 'waiting');
INSERT INTO bridle.runs VALUES (23, 'run_ls62zqy7qsl7', 'conv_uykqg2bcuy4a', 1, 'shop', 'cancelled', 'cancelled', 'cancelled', 946684800000, 946684800000, 'library', false, false, 0, 'cancelled');
INSERT INTO bridle.runs VALUES (28, 'run_gaayfhtolgyz', 'conv_ewkdu5ao7exw', 1, 'shop', 'locked', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'locked');
INSERT INTO bridle.runs VALUES (33, 'run_q4yxnnmxcgtq', 'conv_pbimpfumbrbl', 1, 'shop', 'unlocked', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'unlocked');
INSERT INTO bridle.runs VALUES (38, 'run_uvqe7slmuy3x', 'conv_lp3wzs6lldod', 1, 'shop', 'asked', 'blocked', 'approval', 946684800000, 946684801200, 'library', false, false, 0, 'asked');
INSERT INTO bridle.runs VALUES (42, 'run_vzfsqkp4vdqv', 'conv_vyr7i3kvcbix', 1, 'shop', 'confirmed', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'confirmed');
INSERT INTO bridle.runs VALUES (52, 'run_3idrjoytgqdm', 'conv_u7szv2254g27', 1, 'shop', 'withdrawn', 'cancelled', 'cancelled', 946684800000, 946684800000, 'library', false, false, 0, 'withdrawn');
INSERT INTO bridle.runs VALUES (58, 'run_rvoujnldozez', 'conv_u7szv2254g27', 2, 'shop', 'withdrawn', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'withdrawn');
INSERT INTO bridle.runs VALUES (71, 'run_ofjkjihojr7c', 'conv_nvuhfo7hbha6', 1, 'shop', 'in_doubt', 'blocked', 'in_doubt', 946684800000, 946684801200, 'library', false, false, 0, 'in_doubt');
INSERT INTO bridle.runs VALUES (76, 'run_q6zfmum7yu2a', 'conv_ayud5g4sqwxc', 1, 'shop', 'resolved', 'done', 'answered', 946684800000, 946684801200, 'library', false, false, 0, 'resolved');
INSERT INTO bridle.runs VALUES (90, 'run_acl2nq6eofbw', 'conv_6vhcxbdtsri3', 1, 'shop', 'held', 'blocked', 'restored', 946684801200, 946684801200, 'library', false, false, 0, 'held');









INSERT INTO bridle.standings VALUES ('a237c226264edbf671422f1cda18619e', 'locked', 100, true);






INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'allow', 'get_order', 'default', false, 1);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'allow', 'refund', 'R2', true, 2);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'ask', 'refund', 'R1', true, 5);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'approved', 'refund', 'minute', true, 2);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'barred', 'drop', 'forbidden_action', false, 2);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'ask', 'close', 'C1', true, 3);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'allow', 'mail', 'M1', true, 1);






INSERT INTO bridle.unsure_writes VALUES ('98354e33fdf6713a7d6434ae88e8cf2a', 'call_ofjkjihojr7c_1', 'in_doubt', 946684800000);
INSERT INTO bridle.unsure_writes VALUES ('c547d988effb472a2403c6a267530e68', 'call_q6zfmum7yu2a_1', 'settled', 946684801200);



SELECT pg_catalog.setval('bridle.river_job_id_seq', 1, false);



SELECT pg_catalog.setval('bridle.river_notification_id_seq', 1, false);



ALTER TABLE ONLY bridle.api_keys
    ADD CONSTRAINT api_keys_hash_key UNIQUE (hash);



ALTER TABLE ONLY bridle.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);



ALTER TABLE ONLY bridle.charges
    ADD CONSTRAINT charges_pkey PRIMARY KEY (bucket, at_ms, seq);



ALTER TABLE ONLY bridle.credentials
    ADD CONSTRAINT credentials_pkey PRIMARY KEY (run, name);



ALTER TABLE ONLY bridle.cursors
    ADD CONSTRAINT cursors_pkey PRIMARY KEY (name);



ALTER TABLE ONLY bridle.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (seq);



ALTER TABLE ONLY bridle.guest_runs
    ADD CONSTRAINT guest_runs_pkey PRIMARY KEY (run);



ALTER TABLE ONLY bridle.hand_offs
    ADD CONSTRAINT hand_offs_conversation_key UNIQUE (conversation);



ALTER TABLE ONLY bridle.hand_offs
    ADD CONSTRAINT hand_offs_pkey PRIMARY KEY (seq);



ALTER TABLE ONLY bridle.request_keys
    ADD CONSTRAINT keyed_requests_pkey PRIMARY KEY (name);



ALTER TABLE ONLY bridle.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (run);



ALTER TABLE ONLY bridle.open_approvals
    ADD CONSTRAINT open_approvals_id_key UNIQUE (id);



ALTER TABLE ONLY bridle.open_approvals
    ADD CONSTRAINT open_approvals_pkey PRIMARY KEY (seq);



ALTER TABLE ONLY bridle.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (target, seq);



ALTER TABLE ONLY bridle.pauses
    ADD CONSTRAINT pauses_pkey PRIMARY KEY (agent, tool);



ALTER TABLE ONLY bridle.permits
    ADD CONSTRAINT permits_pkey PRIMARY KEY (call_id);



ALTER TABLE ONLY bridle.policies
    ADD CONSTRAINT policies_pkey PRIMARY KEY (digest);



ALTER TABLE ONLY bridle.river_job
    ADD CONSTRAINT river_job_pkey PRIMARY KEY (id);



ALTER TABLE ONLY bridle.river_leader
    ADD CONSTRAINT river_leader_pkey PRIMARY KEY (name);



ALTER TABLE ONLY bridle.river_migration
    ADD CONSTRAINT river_migration_pkey1 PRIMARY KEY (line, version);



ALTER TABLE ONLY bridle.river_notification
    ADD CONSTRAINT river_notification_pkey PRIMARY KEY (id);



ALTER TABLE ONLY bridle.river_queue
    ADD CONSTRAINT river_queue_pkey PRIMARY KEY (name);



ALTER TABLE ONLY bridle.rulings
    ADD CONSTRAINT rulings_pkey PRIMARY KEY (run, call_id, verdict, rule);



ALTER TABLE ONLY bridle.runs
    ADD CONSTRAINT runs_id_key UNIQUE (id);



ALTER TABLE ONLY bridle.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (seq);



ALTER TABLE ONLY bridle.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);



ALTER TABLE ONLY bridle.setups
    ADD CONSTRAINT setups_pkey PRIMARY KEY (digest);



ALTER TABLE ONLY bridle.standings
    ADD CONSTRAINT standings_pkey PRIMARY KEY (subject);



ALTER TABLE ONLY bridle.tainted_callers
    ADD CONSTRAINT tainted_callers_pkey PRIMARY KEY (name);



ALTER TABLE ONLY bridle.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (at_ms, agent, kind, tool, detail, is_write);



ALTER TABLE ONLY bridle.unguarded_servers
    ADD CONSTRAINT unguarded_servers_pkey PRIMARY KEY (agent);



ALTER TABLE ONLY bridle.unsure_writes
    ADD CONSTRAINT unsure_writes_pkey PRIMARY KEY (name, call_id);



ALTER TABLE ONLY bridle.locks
    ADD CONSTRAINT write_locks_pkey PRIMARY KEY (name);



CREATE INDEX charges_by_call ON bridle.charges USING btree (call_id);



CREATE INDEX charges_by_time ON bridle.charges USING btree (at_ms);



CREATE INDEX credentials_by_age ON bridle.credentials USING btree (until_ms);



CREATE INDEX events_by_conversation ON bridle.events USING btree (conversation, seq);



CREATE INDEX guest_runs_by_guest ON bridle.guest_runs USING btree (guest);



CREATE INDEX keyed_requests_by_run ON bridle.request_keys USING btree (run);



CREATE INDEX open_approvals_by_expiry ON bridle.open_approvals USING btree (expires_ms);



CREATE INDEX open_approvals_by_run ON bridle.open_approvals USING btree (run);



CREATE INDEX outbox_by_due ON bridle.outbox USING btree (target, due_ms);



CREATE INDEX river_job_args_index ON bridle.river_job USING gin (args);



CREATE INDEX river_job_kind ON bridle.river_job USING btree (kind);



CREATE INDEX river_job_metadata_index ON bridle.river_job USING gin (metadata);



CREATE INDEX river_job_prioritized_fetching_index ON bridle.river_job USING btree (state, queue, priority, scheduled_at, id);



CREATE INDEX river_job_state_and_finalized_at_index ON bridle.river_job USING btree (state, finalized_at) WHERE (finalized_at IS NOT NULL);



CREATE UNIQUE INDEX river_job_unique_idx ON bridle.river_job USING btree (unique_key) WHERE ((unique_key IS NOT NULL) AND (unique_states IS NOT NULL) AND bridle.river_job_state_in_bitmask(unique_states, state));



CREATE INDEX river_notification_created_at_idx ON bridle.river_notification USING btree (created_at);



CREATE INDEX river_notification_topic_id_idx ON bridle.river_notification USING btree (topic, id);



CREATE INDEX runs_by_conversation ON bridle.runs USING btree (conversation);



CREATE INDEX runs_by_customer ON bridle.runs USING btree (customer, seq);



CREATE INDEX runs_by_principal ON bridle.runs USING btree (principal, seq);



CREATE INDEX runs_by_state ON bridle.runs USING btree (state, seq);



CREATE INDEX runs_ready ON bridle.runs USING btree (seq) WHERE ready;



CREATE INDEX runs_to_retry ON bridle.runs USING btree (retry_ms) WHERE (retry_ms > 0);



CREATE INDEX unsure_writes_by_call ON bridle.unsure_writes USING btree (call_id);



CREATE INDEX unsure_writes_by_time ON bridle.unsure_writes USING btree (at_ms);



CREATE INDEX write_locks_by_call ON bridle.locks USING btree (call_id);




