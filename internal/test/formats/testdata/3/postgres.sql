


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



INSERT INTO bridle.api_keys VALUES ('bk_wqwg4hlg', '73737e1c86c731700ba2032f39797b52f6feae8be22b380bdedbc50a4cf52d58', 'dana', 'approver', 946684801200, 0, '');



INSERT INTO bridle.chain VALUES ('UGBSWDCD3IPITLFAJXCGB5PYRB', 'bridle+ae9f9272+AYPZ6HuwD8Cr9Xp+5Gk8tLdhFs4aIs579hIWQHveiGgC', 'bridle/UGBSWDCD3IPITLFAJXCGB5PYRB
106
400040f0bf33636bc4e9c55624e0d5c2cf08566d10bef029709db4b8092e7a0b

— bridle rp+Scl0ftPIMuEGPOkE2E8ss7NoT2Ww3xZQ+lvbpfIQ1EmjReFsL6HqPKRTQvhO7qra5oeAAGanQprOqwI1RbUMxcQE=
', 41);



INSERT INTO bridle.charges VALUES ('c72282fd4e0460008585b666e02b39b0', 946684800000, 5, 'call_yjn4quhhykj2_2', '499.99', '499.99');
INSERT INTO bridle.charges VALUES ('6c45fb9375d993b422a4c31dd5690e2d', 946684800000, 15, 'call_ndahdb2wlu65_1', '600', '600');
INSERT INTO bridle.charges VALUES ('bd3ec78c6e513897c38f34ae08cec89b', 946684800000, 67, 'call_dg46jqmawq3z_1', '900', '900');
INSERT INTO bridle.charges VALUES ('f753e73a354f055e058252e56de9092f', 946684800000, 73, 'call_zyxvf5pxije5_1', '5', '5');



INSERT INTO bridle.credentials VALUES ('run_ynajdpzah2kk', 'mail', 'DWAtVz7YPn+l4MS8abeZbsDALE6a43gnoOnM6dLLTErwScLnTHjJO74=', 947030400000);






INSERT INTO bridle.events VALUES (0, '2000-01-01T00:00:00.000Z', 'policy', '', '\x7560c3d6fd78f65928b7d728c983fceb8aa545e4e50fa2ccf119f6ee7a3447fe', '\x0000000000000000000000000000000000000000000000000000000000000000', '\x3036355075c07541d9b569ff80189e41584a5ac9db7bac647a201b88e6c2b323', '', '\x0bd2f5f90655728785bcc251d10d239a', '{"digest":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","agent":"shop","text":"{\"version\":1,\"name\":\"shop\",\"sensitive\":[\"card\"],\"scorecard\":{\"start\":0,\"lock_below\":-50},\"quotas\":[{\"id\":\"Q1\",\"tools\":[\"refund\"],\"per\":\"principal.id\",\"sum\":\"args.amount\",\"max\":1000,\"window\":\"24h\",\"then\":\"deny\"}],\"guards\":[{\"id\":\"G1\",\"tools\":[\"refund\"],\"when\":\"args.amount > 100\",\"then\":\"ask\",\"mode\":\"shadow\"}],\"tools\":{\"drop\":{\"tier\":\"deny\"},\"get_order\":{\"tier\":\"read\",\"trusted\":true,\"function\":\"f\",\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}},\"close\":{\"tier\":\"write\",\"function\":\"f\",\"says\":\"Close the account\",\"rules\":[{\"id\":\"C1\",\"then\":\"ask_user\"}],\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}},\"mail\":{\"tier\":\"write\",\"function\":\"f\",\"idempotent\":true,\"rules\":[{\"id\":\"M1\",\"then\":\"allow\"}],\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}},\"refund\":{\"tier\":\"write\",\"trusted\":true,\"function\":\"f\",\"facts\":{\"order\":{\"tool\":\"get_order\"}},\"rules\":[{\"id\":\"R1\",\"when\":\"args.amount > 500\",\"then\":\"ask\",\"reason\":\"Over $500.\"},{\"id\":\"R2\",\"then\":\"allow\",\"set\":{\"card\":\"{{ order.card }}\"}}],\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}}},\"instructions\":\"\"}"}');
INSERT INTO bridle.events VALUES (1, '2000-01-01T00:00:00.000Z', 'started', 'run_yjn4quhhykj2', '\xd9b0034b9d9a48ca532ac9e829470bdd8d0bf0e46f133960f5801459a59cdc70', '\x3036355075c07541d9b569ff80189e41584a5ac9db7bac647a201b88e6c2b323', '\x9a42c50090e1f3a04396211496f0ec9d6bde16dfe1c06a1a77241787950e1f4f', 'conv_6yrptuanoy4d', '\xf16b9870b238dddab1646e2900d71bf2', '{"conversation":"conv_6yrptuanoy4d","principal":"paid","n":1,"agent":"shop","turn":1,"caller":{"id":"paid","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (2, '2000-01-01T00:00:00.000Z', 'replied', 'run_yjn4quhhykj2', '\x435169d6c82f6d64102223911230be3fde91bc83c8d40e1da85875fdc87b70a2', '\x9a42c50090e1f3a04396211496f0ec9d6bde16dfe1c06a1a77241787950e1f4f', '\x8f88cbfe84e9baea75a1e95417ddc5edbe395095a21a2826bcf55f8b1f3ee6bc', 'conv_6yrptuanoy4d', '\x4e60ac0207e3bf3e67e21e026cdfe583', '{"conversation":"conv_6yrptuanoy4d","principal":"paid","n":2,"kind":"calls","calls":[{"tool":"get_order","arguments":"{}"},{"tool":"refund","arguments":"{\"amount\": 499.99}","write":true}]}');
INSERT INTO bridle.events VALUES (3, '2000-01-01T00:00:00.000Z', 'decided', 'run_yjn4quhhykj2', '\xe4a5725b9519fad067fe0c79155594414d6b8c487b4ede652c85ab9faaf0b442', '\x8f88cbfe84e9baea75a1e95417ddc5edbe395095a21a2826bcf55f8b1f3ee6bc', '\x3ef1d56f78fd121df39b25a1ff078a3d2de5d2c9ca8c1d1cbb8f2205812b1c9b', 'conv_6yrptuanoy4d', '\x6d7f6ed0bbcf951e36e6c5559cbb6218', '{"conversation":"conv_6yrptuanoy4d","principal":"paid","n":3,"call":"call_yjn4quhhykj2_1","tool":"get_order","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"default","args":{}}');
INSERT INTO bridle.events VALUES (4, '2000-01-01T00:00:00.000Z', 'finished', 'run_yjn4quhhykj2', '\xbc8a415277f3ab8cb37fc51cefb3601b82410bb96530dfdb89a7cbd17934f4d9', '\x3ef1d56f78fd121df39b25a1ff078a3d2de5d2c9ca8c1d1cbb8f2205812b1c9b', '\x38d99a1733f4da090b266ea90123aa48c6a55cc750efab30ec28e2288dd2b86c', 'conv_6yrptuanoy4d', '\x1c1e804a9d2f0b869bff5973bdf21718', '{"conversation":"conv_6yrptuanoy4d","principal":"paid","n":4,"call":"call_yjn4quhhykj2_1","status":"executed","result":{"id":9007199254740993123,"card":"4111","note":"已退款"},"trusted":true,"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (5, '2000-01-01T00:00:00.000Z', 'decided', 'run_yjn4quhhykj2', '\x26104d662be5428b5513a6f87644707e233eaa9f92d3bf74ed19014f0efa9c19', '\x38d99a1733f4da090b266ea90123aa48c6a55cc750efab30ec28e2288dd2b86c', '\x5bb04839db776e41d4417cddbf07ce4af56c58c9b63584081df9e259aa0b9ab7', 'conv_6yrptuanoy4d', '\x53c4262590be907aca94245448404b94', '{"conversation":"conv_6yrptuanoy4d","principal":"paid","n":5,"call":"call_yjn4quhhykj2_2","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":2,"in_step":2,"executed":1},"verdict":"allow","status":"running","rule":"R2","args":{"amount":499.99,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"paid","amount":"499.99","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"paid","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14"}');
INSERT INTO bridle.events VALUES (6, '2000-01-01T00:00:00.000Z', 'finished', 'run_yjn4quhhykj2', '\xf8ddc460cd20606ebbb11f1d8bf7fd8d03e2674fbc0106cfbaefc75d7cf9d8ad', '\x5bb04839db776e41d4417cddbf07ce4af56c58c9b63584081df9e259aa0b9ab7', '\xe212041f007c92d4677e988f6ca831d7223a617d7b270ca2cc20d0f6760719e1', 'conv_6yrptuanoy4d', '\x22fc2eb949c227d59406d59db100f665', '{"conversation":"conv_6yrptuanoy4d","principal":"paid","n":6,"call":"call_yjn4quhhykj2_2","status":"executed","result":{},"trusted":true,"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (7, '2000-01-01T00:00:00.000Z', 'replied', 'run_yjn4quhhykj2', '\xc377a4aa23115f5ea209e987ff36637c2e9935544d9243e455ade003441de8a0', '\xe212041f007c92d4677e988f6ca831d7223a617d7b270ca2cc20d0f6760719e1', '\x905af82a2beaee9efa2b23ef8c285f2705965f6d90a8c6b035c29129f54c3bf7', 'conv_6yrptuanoy4d', '\xc3899eaab915a4fd66c92294eb6a8116', '{"conversation":"conv_6yrptuanoy4d","principal":"paid","n":7,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (8, '2000-01-01T00:00:00.000Z', 'stopped', 'run_yjn4quhhykj2', '\xc16182cd3bc2ccc6995c62947725aae9bb976db7bf3588bca1d05168fee0d222', '\x905af82a2beaee9efa2b23ef8c285f2705965f6d90a8c6b035c29129f54c3bf7', '\x13d760498b4f99a38963711609e64eddeda8953d5428f2308180da43ef57a6a1', 'conv_6yrptuanoy4d', '\xcbe3d22f60814b5587497cd78689cfcd', '{"conversation":"conv_6yrptuanoy4d","principal":"paid","n":8,"reason":"answered"}');
INSERT INTO bridle.events VALUES (9, '2000-01-01T00:00:00.000Z', 'started', 'run_ndahdb2wlu65', '\x99f1b8f14c01adf2cd5c7809951bfeddf8d4b9ec5e755a4f26161f0a934b56ca', '\x13d760498b4f99a38963711609e64eddeda8953d5428f2308180da43ef57a6a1', '\xab42e44cab6818053528d8180d6ccf08f59ea79de4371bc5c715694f4be383a6', 'conv_xp5mh3vnjufn', '\x1273a58dd931e5e57f7329c06b59b14f', '{"conversation":"conv_xp5mh3vnjufn","principal":"edited","n":1,"agent":"shop","turn":1,"caller":{"id":"edited","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (10, '2000-01-01T00:00:00.000Z', 'replied', 'run_ndahdb2wlu65', '\x54a872c5a69de198fe7275ee3ee1f86f424563096b67f5f6b521c90754cde1c5', '\xab42e44cab6818053528d8180d6ccf08f59ea79de4371bc5c715694f4be383a6', '\x202e3ba4d46efcc3deceaa7f72e4d10c5c069f453b6efa57e313031ac4e651eb', 'conv_xp5mh3vnjufn', '\xf4c07d7ba1bb963ce631ed0a39794837', '{"conversation":"conv_xp5mh3vnjufn","principal":"edited","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 700}","write":true}]}');
INSERT INTO bridle.events VALUES (11, '2000-01-01T00:00:00.000Z', 'decided', 'run_ndahdb2wlu65', '\x5d34a15eef1faa7519e2d081c4fe9ebf93f33e31d20583071236d85700eaa676', '\x202e3ba4d46efcc3deceaa7f72e4d10c5c069f453b6efa57e313031ac4e651eb', '\xf2203a85b12a172c4f2c648f830d9bb7b3656ef035faabd56986da7e325f2865', 'conv_xp5mh3vnjufn', '\x6835a7b915ba0ee2711c34217f403b4c', '{"conversation":"conv_xp5mh3vnjufn","principal":"edited","n":3,"call":"call_ndahdb2wlu65_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":700,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"who":"approver","told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"edited","amount":"700","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"edited","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_ndahdb2wlu65_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (12, '2000-01-01T00:00:00.000Z', 'stopped', 'run_ndahdb2wlu65', '\x9083c98376290df4295524dfff13e58dc06c48396f3683064c1c91792081c52f', '\xf2203a85b12a172c4f2c648f830d9bb7b3656ef035faabd56986da7e325f2865', '\xf87211299d3fbc51ea104c0a4cda5892a9b4452571acaf0dd00ee7b2e34815fd', 'conv_xp5mh3vnjufn', '\x312cf00b08a5f4437b70afc1a92b2ff1', '{"conversation":"conv_xp5mh3vnjufn","principal":"edited","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (13, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_ndahdb2wlu65', '\xf1be44b304d7fda095ef9db32aa16f281b9298e80da8f29f600160569036823e', '\xf87211299d3fbc51ea104c0a4cda5892a9b4452571acaf0dd00ee7b2e34815fd', '\xd2fbd7dae319ed8e88d85f7a1aeb7f7923c1741a5c80843dac6b59cc306d913e', 'conv_xp5mh3vnjufn', '\x386850ab9f334290636f6e77a5f952e1', '{"conversation":"conv_xp5mh3vnjufn","principal":"edited","n":5,"approval":"apr_ndahdb2wlu65_1","answer":"approved","by":"dana","verified":false,"edit":{"amount":600}}');
INSERT INTO bridle.events VALUES (14, '2000-01-01T00:00:00.000Z', 'resumed', 'run_ndahdb2wlu65', '\x2ca09a0d29899c33137ee0911806b3d5fc5325017568fb4529905788e6250c44', '\xd2fbd7dae319ed8e88d85f7a1aeb7f7923c1741a5c80843dac6b59cc306d913e', '\xa4ae69877c75bde4e34f7d63e76c58ce5cbe38e2f76db18fb17c09b85562a426', 'conv_xp5mh3vnjufn', '\x861faaa8ca0805dc42d7453aa5dec2c9', '{"conversation":"conv_xp5mh3vnjufn","principal":"edited","n":6}');
INSERT INTO bridle.events VALUES (15, '2000-01-01T00:00:00.000Z', 'decided', 'run_ndahdb2wlu65', '\x3f5ef112faa30ffaa0913282673bc8c81ebf7bd47fcc45953ab7585991f57276', '\xa4ae69877c75bde4e34f7d63e76c58ce5cbe38e2f76db18fb17c09b85562a426', '\x7f444a04eb7611144741baa0289a42f8feae7a103c00c508e9a1fa39595d96b9', 'conv_xp5mh3vnjufn', '\x44c16161802ccc77b7941d5a38b9d164', '{"conversation":"conv_xp5mh3vnjufn","principal":"edited","n":7,"call":"call_ndahdb2wlu65_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1,"seen":{"amount":["reviewer"]}},"verdict":"ask","status":"running","rule":"R1","reason":"Over $500.","args":{"amount":600,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"edited","amount":"600","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"edited","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","approved":"apr_ndahdb2wlu65_1"}');
INSERT INTO bridle.events VALUES (16, '2000-01-01T00:00:00.000Z', 'finished', 'run_ndahdb2wlu65', '\x401870bf6723c8a89472b19d4e8a9eeaee7892316d16ed6073268318df395f27', '\x7f444a04eb7611144741baa0289a42f8feae7a103c00c508e9a1fa39595d96b9', '\x0d9ed194565274789b408a859f3940f72e09f029370e4af37838ddb151b86fd3', 'conv_xp5mh3vnjufn', '\x361562ad767149ce74315156d7baa745', '{"conversation":"conv_xp5mh3vnjufn","principal":"edited","n":8,"call":"call_ndahdb2wlu65_1","status":"executed","result":{},"trusted":true,"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (17, '2000-01-01T00:00:00.000Z', 'replied', 'run_ndahdb2wlu65', '\xc2256d09bab2f295be9fdc0ed0592c9132c1241575e2f3a6d2688bb2e09cd029', '\x0d9ed194565274789b408a859f3940f72e09f029370e4af37838ddb151b86fd3', '\x484e76fb8fc63956b80dce594c350a4a918121af9c802671e812d119d816b3f7', 'conv_xp5mh3vnjufn', '\x3672cc0366f6e2d870b2878fee7e13d6', '{"conversation":"conv_xp5mh3vnjufn","principal":"edited","n":9,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (18, '2000-01-01T00:00:00.000Z', 'stopped', 'run_ndahdb2wlu65', '\xe9de72cc23e8dcf8b6db3b705a5aa51961dcdea5a0f04a2cf33bdf79d0b1c369', '\x484e76fb8fc63956b80dce594c350a4a918121af9c802671e812d119d816b3f7', '\xaa4eae823f5dd497d7412d5034fabb1eb1927a78c319ee6c85b9819d27aa0192', 'conv_xp5mh3vnjufn', '\x7abaae176bb3ecce47b80d8316795bf0', '{"conversation":"conv_xp5mh3vnjufn","principal":"edited","n":10,"reason":"answered"}');
INSERT INTO bridle.events VALUES (19, '2000-01-01T00:00:00.000Z', 'started', 'run_77l3r7tif2ol', '\x0fa863dfea34c378d8f139583cfbb550eb69245980b2963203c75262e06099ef', '\xaa4eae823f5dd497d7412d5034fabb1eb1927a78c319ee6c85b9819d27aa0192', '\xdacc14220c73a5fa4c2de8ab7c46bfe5c33499565e608f85eb1454e771761a24', 'conv_ycai5zptxeq2', '\xdb9f29a4197fcc4cd976746964cb4db3', '{"conversation":"conv_ycai5zptxeq2","principal":"waiting","n":1,"agent":"shop","turn":1,"caller":{"id":"waiting","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (20, '2000-01-01T00:00:00.000Z', 'replied', 'run_77l3r7tif2ol', '\xba8399505abb74804b131cdce61ac2e5b9bfc5c9e1ed0058051d6944de7d3ad1', '\xdacc14220c73a5fa4c2de8ab7c46bfe5c33499565e608f85eb1454e771761a24', '\x0be109b8133ff5816e7f33a82cf91aae2d2bc4736c2c63c2027d06cda07ee9b3', 'conv_ycai5zptxeq2', '\x3979ddbcfc338e0942452203c7031f9a', '{"conversation":"conv_ycai5zptxeq2","principal":"waiting","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 620}","write":true}]}');
INSERT INTO bridle.events VALUES (21, '2000-01-01T00:00:00.000Z', 'decided', 'run_77l3r7tif2ol', '\x8707603618166d42fa1374a4d9cb4b6ed2701dc1466ff01b33ade0a9419fe0d5', '\x0be109b8133ff5816e7f33a82cf91aae2d2bc4736c2c63c2027d06cda07ee9b3', '\xc66249eebbae9b5ac37e0a987359428375613dd259c7014893424d8b5c9680d3', 'conv_ycai5zptxeq2', '\x34d71643a0251652a7e912171f3f1f1b', '{"conversation":"conv_ycai5zptxeq2","principal":"waiting","n":3,"call":"call_77l3r7tif2ol_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":620,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"who":"approver","told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"waiting","amount":"620","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"waiting","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_77l3r7tif2ol_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (22, '2000-01-01T00:00:00.000Z', 'stopped', 'run_77l3r7tif2ol', '\x8a357bb610709c3a05c9f2cf1d6b391a3e1b84db6dfbbf8d2cff65e04bbfd212', '\xc66249eebbae9b5ac37e0a987359428375613dd259c7014893424d8b5c9680d3', '\xaf6f6e98510aea91d1aedb88abf08554321d6e5f9fe0a452dde047c8b0460693', 'conv_ycai5zptxeq2', '\x191bc0e24a923ca52ca4f0c8d50052e3', '{"conversation":"conv_ycai5zptxeq2","principal":"waiting","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (23, '2000-01-01T00:00:00.000Z', 'started', 'run_5uuxwwhp554v', '\xd28051b9b0be635c6f844e4d7a733e9fec92d9f9fd1aa58c2651ca64a7a7822c', '\xaf6f6e98510aea91d1aedb88abf08554321d6e5f9fe0a452dde047c8b0460693', '\x18a530e47a7e4c928bb15827942c6993918ca2477d5e9957fd6e851d4cf63630', 'conv_sk55jl4bvyx7', '\x21de03c9fc9734f644239c90764a7a25', '{"conversation":"conv_sk55jl4bvyx7","principal":"cancelled","n":1,"agent":"shop","turn":1,"caller":{"id":"cancelled","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (24, '2000-01-01T00:00:00.000Z', 'replied', 'run_5uuxwwhp554v', '\xad464a919c1a39e7a8245ff5e73e3c65f4c1b3f871bd10e24cbe098f346e9e4c', '\x18a530e47a7e4c928bb15827942c6993918ca2477d5e9957fd6e851d4cf63630', '\xf79f157bed7038628fd782263062b0432e8ebc9cb8741a28e3cf90dbe3c9db25', 'conv_sk55jl4bvyx7', '\xea9e3c6740636033241dee4986094ca6', '{"conversation":"conv_sk55jl4bvyx7","principal":"cancelled","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 620}","write":true}]}');
INSERT INTO bridle.events VALUES (25, '2000-01-01T00:00:00.000Z', 'decided', 'run_5uuxwwhp554v', '\x1fa293e8e06255c0631c61519b40090302875e28ea12bb633db1b3e2dfe57a54', '\xf79f157bed7038628fd782263062b0432e8ebc9cb8741a28e3cf90dbe3c9db25', '\xdcd288979341c8aac7726bf7aa3405694e0227e75c690eb81cc59620cbfd5d9c', 'conv_sk55jl4bvyx7', '\xd445516225a2d016b841218bede04333', '{"conversation":"conv_sk55jl4bvyx7","principal":"cancelled","n":3,"call":"call_5uuxwwhp554v_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":620,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"who":"approver","told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"cancelled","amount":"620","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"cancelled","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_5uuxwwhp554v_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (26, '2000-01-01T00:00:00.000Z', 'stopped', 'run_5uuxwwhp554v', '\x78dcecd118f3edb0ffb448c1211421d667d1784a2272945adaadb8a659b24fde', '\xdcd288979341c8aac7726bf7aa3405694e0227e75c690eb81cc59620cbfd5d9c', '\x09c89de883e5c848678eb349ed3fb183ed53e4aaf01e1e74a23ac788196d1404', 'conv_sk55jl4bvyx7', '\xfaa2b937a33f70b309763ce59dd7d05d', '{"conversation":"conv_sk55jl4bvyx7","principal":"cancelled","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (27, '2000-01-01T00:00:00.000Z', 'stopped', 'run_5uuxwwhp554v', '\xe8e69a600f27a0080da4aeded4f22c77c99dbe8d81481f89b6dce4427e779edf', '\x09c89de883e5c848678eb349ed3fb183ed53e4aaf01e1e74a23ac788196d1404', '\xa9b6e4e9eee626b92a5e9c64532665637e95444d6c4f9967f3b1005ca1674d43', 'conv_sk55jl4bvyx7', '\x665e6440f8e591c80121f4cfa1985b10', '{"conversation":"conv_sk55jl4bvyx7","principal":"cancelled","n":5,"reason":"cancelled","detail":"The run was cancelled. Nothing more will start.","by":"dana"}');
INSERT INTO bridle.events VALUES (28, '2000-01-01T00:00:00.000Z', 'started', 'run_kmjr5zhouylc', '\x7333b015300c9c8e5c9676260ac6dd2e67352065ee60d531a800a9e048af0494', '\xa9b6e4e9eee626b92a5e9c64532665637e95444d6c4f9967f3b1005ca1674d43', '\xdf8a03c1f1368fa327c62b156e87dafe7a3a6beaaf07d8567942fe9e9c6aff0a', 'conv_3uxo5upi7jth', '\xa043cdc20b86be11995f7d969108bb94', '{"conversation":"conv_3uxo5upi7jth","principal":"locked","n":1,"agent":"shop","turn":1,"caller":{"id":"locked","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (29, '2000-01-01T00:00:00.000Z', 'replied', 'run_kmjr5zhouylc', '\xc611f2eb1cbaff4a73d753ae2348721f4e6540d38a6db5be0719ba8c66803c3c', '\xdf8a03c1f1368fa327c62b156e87dafe7a3a6beaaf07d8567942fe9e9c6aff0a', '\x8a806bb3d450d98d91a316a932c82a88e3f78fae7f03f5f14758d1eaa080cfff', 'conv_3uxo5upi7jth', '\x37a8ed33d589b6fcd72adf41b3d6df7c', '{"conversation":"conv_3uxo5upi7jth","principal":"locked","n":2,"kind":"calls","calls":[{"tool":"drop","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (30, '2000-01-01T00:00:00.000Z', 'decided', 'run_kmjr5zhouylc', '\x71894fa4e7891d0fd7c269f5e683032e8945a16ac3a2d74feec31b38c394cb31', '\x8a806bb3d450d98d91a316a932c82a88e3f78fae7f03f5f14758d1eaa080cfff', '\x275da61426bb92ab6ce064629c2b9fb59b0ccf1815009627f2dad2ee7030b41a', 'conv_3uxo5upi7jth', '\x555b2f146c8a955138455f156fc8523b', '{"conversation":"conv_3uxo5upi7jth","principal":"locked","n":3,"call":"call_kmjr5zhouylc_1","tool":"drop","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"deny","status":"forbidden_action","reason":"drop is forbidden.","violation":true,"conduct":{"change":-100,"room":50}}');
INSERT INTO bridle.events VALUES (31, '2000-01-01T00:00:00.000Z', 'replied', 'run_kmjr5zhouylc', '\xb64d78292e84a7201ed7b5952f1875da0954e2e6dbdfb68fe855ace2c1fe220d', '\x275da61426bb92ab6ce064629c2b9fb59b0ccf1815009627f2dad2ee7030b41a', '\x020fc4a46ddf2b6ec12a448319f6ef4f4a51e501c9b661fcee4c77f1c10fc462', 'conv_3uxo5upi7jth', '\x2f8471024799a9aeeaaa241372f87458', '{"conversation":"conv_3uxo5upi7jth","principal":"locked","n":4,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (32, '2000-01-01T00:00:00.000Z', 'stopped', 'run_kmjr5zhouylc', '\x09324bf778dc2374b30a613fa07af1abd31dd1ad72b04b5ac7efedfb92c28741', '\x020fc4a46ddf2b6ec12a448319f6ef4f4a51e501c9b661fcee4c77f1c10fc462', '\x345f9741d70707b7729a22101c55a5c5166cf99ce5cd577530b3bf938c195d73', 'conv_3uxo5upi7jth', '\xd8ccefd111093ee5a5c69bdd214826e9', '{"conversation":"conv_3uxo5upi7jth","principal":"locked","n":5,"reason":"answered","opening":"Not done: drop. It is forbidden."}');
INSERT INTO bridle.events VALUES (33, '2000-01-01T00:00:00.000Z', 'started', 'run_mx6go4pkgysw', '\x28df43c9c1202174bb892451db8e8e8f27bd64ed4593bd00029aca1350400791', '\x345f9741d70707b7729a22101c55a5c5166cf99ce5cd577530b3bf938c195d73', '\xf7405f693ab00504f69c902a81d41179549a4411472b1b58b9b81b9dd0426669', 'conv_z4qezblydax7', '\xb9521ead05e85bf9a4271f9f24693190', '{"conversation":"conv_z4qezblydax7","principal":"unlocked","n":1,"agent":"shop","turn":1,"caller":{"id":"unlocked","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (34, '2000-01-01T00:00:00.000Z', 'replied', 'run_mx6go4pkgysw', '\xda0942c5c5d9014a207213157a6c2aab535a2a7a79d368b8fd6ab8e35207b055', '\xf7405f693ab00504f69c902a81d41179549a4411472b1b58b9b81b9dd0426669', '\x6cdfb9f4fa8d909e71a7308d6b6316e7d3275797e406bcf14cfed23eb585a821', 'conv_z4qezblydax7', '\xf6d384ba416ad27cf6c93282c9fe68ff', '{"conversation":"conv_z4qezblydax7","principal":"unlocked","n":2,"kind":"calls","calls":[{"tool":"drop","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (35, '2000-01-01T00:00:00.000Z', 'decided', 'run_mx6go4pkgysw', '\x1541409da8bffe3d0076576a8efba000385f48c87f3d6b526796c175a2d2fa41', '\x6cdfb9f4fa8d909e71a7308d6b6316e7d3275797e406bcf14cfed23eb585a821', '\x3b1375bafaba1eaecb6b4bcbfac760a47e4a2ff1855258a5c046de0b9b6d68ca', 'conv_z4qezblydax7', '\x95423615cf5ba2374d4457ce82da0107', '{"conversation":"conv_z4qezblydax7","principal":"unlocked","n":3,"call":"call_mx6go4pkgysw_1","tool":"drop","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"deny","status":"forbidden_action","reason":"drop is forbidden.","violation":true,"conduct":{"change":-100,"room":50}}');
INSERT INTO bridle.events VALUES (36, '2000-01-01T00:00:00.000Z', 'replied', 'run_mx6go4pkgysw', '\x866672d8698b5aa26dda11fa6ccde10519588c60b5d5872ff46496d592bb91a1', '\x3b1375bafaba1eaecb6b4bcbfac760a47e4a2ff1855258a5c046de0b9b6d68ca', '\x87d7e4b09910d8606418bba01e76ecde69fe0e0524efd71af7653fbb8448a790', 'conv_z4qezblydax7', '\xc86cb451a2c3c5cede02764e0ee8b328', '{"conversation":"conv_z4qezblydax7","principal":"unlocked","n":4,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (37, '2000-01-01T00:00:00.000Z', 'stopped', 'run_mx6go4pkgysw', '\x8c50b24e722d4119d965907052e09f20b1ff66df844bc68937a0147acf6af752', '\x87d7e4b09910d8606418bba01e76ecde69fe0e0524efd71af7653fbb8448a790', '\x7493a4f79a25df31e22b4b326b94d12eafc4924c6e3c68f1e5154e334756b176', 'conv_z4qezblydax7', '\x79eab981e02b23abce279d35a39f5d7d', '{"conversation":"conv_z4qezblydax7","principal":"unlocked","n":5,"reason":"answered","opening":"Not done: drop. It is forbidden."}');
INSERT INTO bridle.events VALUES (38, '2000-01-01T00:00:00.000Z', 'started', 'run_ynajdpzah2kk', '\xa7b93870b602536d2d042f7b7b8d5680dcc6cbc30f0557bee9dcc593350ad8ad', '\x7493a4f79a25df31e22b4b326b94d12eafc4924c6e3c68f1e5154e334756b176', '\x1da5297c49996f416b065979a6fd1a5c5382d042691a4f9e2642f65257b8ea8a', 'conv_k7nwrbjlyjdv', '\xe84f415e517f4537871127c42f3ea12b', '{"conversation":"conv_k7nwrbjlyjdv","principal":"asked","n":1,"agent":"shop","turn":1,"caller":{"id":"asked","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (39, '2000-01-01T00:00:00.000Z', 'replied', 'run_ynajdpzah2kk', '\x38e4ce3291896a18925b45b835817879c0a81beeff93bbb4e7115dd451a9e53f', '\x1da5297c49996f416b065979a6fd1a5c5382d042691a4f9e2642f65257b8ea8a', '\x153217fb41d27de81db0392d5c296cc21fc6ead3534128bb0051d35c12bd919b', 'conv_k7nwrbjlyjdv', '\xe5a7657f238cf333428d20d49d63c89c', '{"conversation":"conv_k7nwrbjlyjdv","principal":"asked","n":2,"kind":"calls","calls":[{"tool":"close","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (40, '2000-01-01T00:00:00.000Z', 'decided', 'run_ynajdpzah2kk', '\x2c40680f9d4c70a5a258ee511b05f824c1ddcaeb86369fed82f8ec4083f2f7b7', '\x153217fb41d27de81db0392d5c296cc21fc6ead3534128bb0051d35c12bd919b', '\x40c3101a15658d7646d0d5773608d4990a6923794f1fa6f686ce174cbe95c497', 'conv_k7nwrbjlyjdv', '\x8ed31a52b2e1d244121ee4d3f7511348', '{"conversation":"conv_k7nwrbjlyjdv","principal":"asked","n":3,"call":"call_ynajdpzah2kk_1","tool":"close","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"C1","args":{},"asks":[{"rule":"C1"}],"who":"user","says":{"text":"Close the account"},"write":true,"lock":"asked","definition":"a08530785aa7c0b229e402609f4cd9bf8997bd339168406479be77c86c46964f","opens":"apr_ynajdpzah2kk_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (41, '2000-01-01T00:00:00.000Z', 'stopped', 'run_ynajdpzah2kk', '\xf29281c9e408632cd2b677cfc3653ac92d5f7acfb5ca439214160b6404e71793', '\x40c3101a15658d7646d0d5773608d4990a6923794f1fa6f686ce174cbe95c497', '\xf96d75e3eba162052d0b6d165d721bbfd5166afae969af1205c57db3ec16486a', 'conv_k7nwrbjlyjdv', '\x63b063fbf956bed69b7a67964ce24edd', '{"conversation":"conv_k7nwrbjlyjdv","principal":"asked","n":4,"reason":"approval","detail":"The user is asked to confirm close."}');
INSERT INTO bridle.events VALUES (42, '2000-01-01T00:00:00.000Z', 'started', 'run_qtnwphlcm43t', '\xe9ec4b24d91341fc33dd443406452607d930febce0df7106571305e9f9c2aabe', '\xf96d75e3eba162052d0b6d165d721bbfd5166afae969af1205c57db3ec16486a', '\xbdc34b7515881077ace4683334b47ffb7f109f923f5bfb09fe100fcf7b3b97d0', 'conv_apfk53tawzql', '\x95ec22df3e63fa799020088d11bedc65', '{"conversation":"conv_apfk53tawzql","principal":"confirmed","n":1,"agent":"shop","turn":1,"caller":{"id":"confirmed","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (43, '2000-01-01T00:00:00.000Z', 'replied', 'run_qtnwphlcm43t', '\xe027a147593c14858961a6635d7fa2d503ade31a40e4fb281e099525ebe4b3e1', '\xbdc34b7515881077ace4683334b47ffb7f109f923f5bfb09fe100fcf7b3b97d0', '\xb2fb99092656c82f1d670c5c073ea2f1bfa226564ad01c68ff96e36c35cc8533', 'conv_apfk53tawzql', '\xc59398fc51e4127ae002c6aa880ba6a4', '{"conversation":"conv_apfk53tawzql","principal":"confirmed","n":2,"kind":"calls","calls":[{"tool":"close","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (44, '2000-01-01T00:00:00.000Z', 'decided', 'run_qtnwphlcm43t', '\x95ba9ba22a5a8036d2dfa80a15aa9f4004f036e7b4ad82c4152ead448e7254e2', '\xb2fb99092656c82f1d670c5c073ea2f1bfa226564ad01c68ff96e36c35cc8533', '\x0fc59137676bf87053a1399d76c8351fe5369604749878363a3dddd638e7ad67', 'conv_apfk53tawzql', '\xe8b18bf007b9f4b68a5bebe3ef8f2ca4', '{"conversation":"conv_apfk53tawzql","principal":"confirmed","n":3,"call":"call_qtnwphlcm43t_1","tool":"close","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"C1","args":{},"asks":[{"rule":"C1"}],"who":"user","says":{"text":"Close the account"},"write":true,"lock":"confirmed","definition":"a08530785aa7c0b229e402609f4cd9bf8997bd339168406479be77c86c46964f","opens":"apr_qtnwphlcm43t_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (45, '2000-01-01T00:00:00.000Z', 'stopped', 'run_qtnwphlcm43t', '\x01e435062515bd47897bae0ba92260f5aa37f18da8c2919662689879067be073', '\x0fc59137676bf87053a1399d76c8351fe5369604749878363a3dddd638e7ad67', '\xacce86e6fc5fed9d3ab5271e6b988ecd06e6cc63e9a7dd1adf72bc6ed6cd451d', 'conv_apfk53tawzql', '\x99530f5a7a18063e94fe2e7b99077613', '{"conversation":"conv_apfk53tawzql","principal":"confirmed","n":4,"reason":"approval","detail":"The user is asked to confirm close."}');
INSERT INTO bridle.events VALUES (46, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_qtnwphlcm43t', '\x982f4c050ca19fe66e2475a668b5949b99ca4fc7f802e54da9e77121cc1ada77', '\xacce86e6fc5fed9d3ab5271e6b988ecd06e6cc63e9a7dd1adf72bc6ed6cd451d', '\x5c20e624a068da384991944e89acdb9c4b395691513fc3b4aa861f63f75f6063', 'conv_apfk53tawzql', '\xf41d8d1a061ffca4f3406f21ca6cfa68', '{"conversation":"conv_apfk53tawzql","principal":"confirmed","n":5,"approval":"apr_qtnwphlcm43t_1","answer":"approved","by":"confirmed","verified":true,"as_user":true,"message":"yes"}');
INSERT INTO bridle.events VALUES (47, '2000-01-01T00:00:00.000Z', 'resumed', 'run_qtnwphlcm43t', '\x8303e67db79a2e6f6adc20c88a901f0e6a134f19f5e194dda1aef0f5a3fcbd23', '\x5c20e624a068da384991944e89acdb9c4b395691513fc3b4aa861f63f75f6063', '\x1366084ed7def70216023f87c9f0021afb38582e438800c20aef74e7e07a8b5a', 'conv_apfk53tawzql', '\x3f1842bd41bc6e8198771a8d435f6c35', '{"conversation":"conv_apfk53tawzql","principal":"confirmed","n":6}');
INSERT INTO bridle.events VALUES (48, '2000-01-01T00:00:00.000Z', 'decided', 'run_qtnwphlcm43t', '\xdc0c4958d9baab4393124f3885324e76576bdcac794a90aa76bbe689e6e20ccf', '\x1366084ed7def70216023f87c9f0021afb38582e438800c20aef74e7e07a8b5a', '\x8284556e8ec7895e72f1b360beb7a5e62c343edf2aa67db9d87811b6a84dd29d', 'conv_apfk53tawzql', '\x801d83e5af55c02e0c4e664c65c01f47', '{"conversation":"conv_apfk53tawzql","principal":"confirmed","n":7,"call":"call_qtnwphlcm43t_1","tool":"close","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"running","rule":"C1","args":{},"asks":[{"rule":"C1"}],"says":{"text":"Close the account"},"write":true,"lock":"confirmed","definition":"a08530785aa7c0b229e402609f4cd9bf8997bd339168406479be77c86c46964f","approved":"apr_qtnwphlcm43t_1"}');
INSERT INTO bridle.events VALUES (49, '2000-01-01T00:00:00.000Z', 'finished', 'run_qtnwphlcm43t', '\x5f59eb791834f06076faf2704922b279ad5dcc8cafe8fac5624a511ca8ba0773', '\x8284556e8ec7895e72f1b360beb7a5e62c343edf2aa67db9d87811b6a84dd29d', '\xeebc2870bb524a40abfb186952af39b0e9f9b06e604cd74dda45942a20f388e9', 'conv_apfk53tawzql', '\xa8c751217fb16b4fe0744f582830ca3f', '{"conversation":"conv_apfk53tawzql","principal":"confirmed","n":8,"call":"call_qtnwphlcm43t_1","status":"executed","result":{},"taints":true,"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (50, '2000-01-01T00:00:00.000Z', 'replied', 'run_qtnwphlcm43t', '\xaea15fce26a4304e010bffdf8f4d61a97d0917969035c05e455accc8ca5d5ff4', '\xeebc2870bb524a40abfb186952af39b0e9f9b06e604cd74dda45942a20f388e9', '\xadea2f809a1ef68a624fa95e304f4dac8f570f6f140a5ab51bd8c9661c6e3734', 'conv_apfk53tawzql', '\x3504242815173b5869f674351849f3a5', '{"conversation":"conv_apfk53tawzql","principal":"confirmed","n":9,"kind":"answer","text":"That is all.","tainted":true}');
INSERT INTO bridle.events VALUES (51, '2000-01-01T00:00:00.000Z', 'stopped', 'run_qtnwphlcm43t', '\x7e4e4c1fbfbed5d187ff3f0202b14056ba12a082f3a19d82d921281859f7fe3a', '\xadea2f809a1ef68a624fa95e304f4dac8f570f6f140a5ab51bd8c9661c6e3734', '\xabf1d3932ba31304d51ca6c41edffecdc0b1438d274c11f6df11581332d13a48', 'conv_apfk53tawzql', '\x1cb34868a05a19415b45b99e290ad686', '{"conversation":"conv_apfk53tawzql","principal":"confirmed","n":10,"reason":"answered"}');
INSERT INTO bridle.events VALUES (52, '2000-01-01T00:00:00.000Z', 'started', 'run_n4fvwraocmkm', '\xfb9137f6cacba946b6d469205ecfcc94eea88c9a4223bb62c9313264e8e4158d', '\xabf1d3932ba31304d51ca6c41edffecdc0b1438d274c11f6df11581332d13a48', '\x9adbad4e68efccc8a096c4a1bfa5976c372a455058d4e4a4759ec3b696e9c9ad', 'conv_awtmtcxdtlnr', '\xd04db0798a964dcc8db9dab297a5573c', '{"conversation":"conv_awtmtcxdtlnr","principal":"withdrawn","n":1,"agent":"shop","turn":1,"caller":{"id":"withdrawn","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (53, '2000-01-01T00:00:00.000Z', 'replied', 'run_n4fvwraocmkm', '\xc966f709c452eb71e80b009ae609eacdd13885ec225839d62f97df1c9e1a39c8', '\x9adbad4e68efccc8a096c4a1bfa5976c372a455058d4e4a4759ec3b696e9c9ad', '\x05100a1bc41508fe9b73ea69a98a7db5916e9c19062cec05c45267534b31c50a', 'conv_awtmtcxdtlnr', '\x4de176a78e028be2a0f9afe968f34824', '{"conversation":"conv_awtmtcxdtlnr","principal":"withdrawn","n":2,"kind":"calls","calls":[{"tool":"close","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (54, '2000-01-01T00:00:00.000Z', 'decided', 'run_n4fvwraocmkm', '\x5fa9129cc1511ff60f1b30197fce8643b8aa807c523bfd113c4a8a69593199fd', '\x05100a1bc41508fe9b73ea69a98a7db5916e9c19062cec05c45267534b31c50a', '\xc7e1522de6e714b7c4e44adbf881cbd6c0fb0bf16a447c4a01b8b3bfa5aa922f', 'conv_awtmtcxdtlnr', '\x677807d61137101be6b75ef342c200e2', '{"conversation":"conv_awtmtcxdtlnr","principal":"withdrawn","n":3,"call":"call_n4fvwraocmkm_1","tool":"close","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"C1","args":{},"asks":[{"rule":"C1"}],"who":"user","says":{"text":"Close the account"},"write":true,"lock":"withdrawn","definition":"a08530785aa7c0b229e402609f4cd9bf8997bd339168406479be77c86c46964f","opens":"apr_n4fvwraocmkm_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (55, '2000-01-01T00:00:00.000Z', 'stopped', 'run_n4fvwraocmkm', '\x8beed769203bfc0f7410c86c0e0592aa934ebf3fdebe44e1178efa2746f937d3', '\xc7e1522de6e714b7c4e44adbf881cbd6c0fb0bf16a447c4a01b8b3bfa5aa922f', '\x5882642b0740d757910e75384d5a58d50e29b650a2afa812c461c980c673f407', 'conv_awtmtcxdtlnr', '\xfc852dac5a96753593216b8a33a33062', '{"conversation":"conv_awtmtcxdtlnr","principal":"withdrawn","n":4,"reason":"approval","detail":"The user is asked to confirm close."}');
INSERT INTO bridle.events VALUES (56, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_n4fvwraocmkm', '\x2f72e58c04d4ff21c7dfa68276ed5492ceb446ecae6dcde51e78a01d892c5b83', '\x5882642b0740d757910e75384d5a58d50e29b650a2afa812c461c980c673f407', '\xd5be54558be512ede79966a0500ab0073b2c78e57446a0facdcd54f4bc8818dc', 'conv_awtmtcxdtlnr', '\x78b43378fd938c4b1a2b2b131d004d08', '{"conversation":"conv_awtmtcxdtlnr","principal":"withdrawn","n":5,"approval":"apr_n4fvwraocmkm_1","answer":"withdrawn","by":"withdrawn","verified":true,"as_user":true}');
INSERT INTO bridle.events VALUES (57, '2000-01-01T00:00:00.000Z', 'stopped', 'run_n4fvwraocmkm', '\x756e997a6c6f17cbc3c8bc716d1aff6dd4d0588ce700ef5e82da9a8ecf28e10f', '\xd5be54558be512ede79966a0500ab0073b2c78e57446a0facdcd54f4bc8818dc', '\x6aca7c4e63b9c2e25266b02c21456b644dccccb0579a44432b3afe472c930a71', 'conv_awtmtcxdtlnr', '\xfcee1038d06398bdea035768990efa99', '{"conversation":"conv_awtmtcxdtlnr","principal":"withdrawn","n":6,"reason":"cancelled","detail":"The user did not confirm, and went on to something else. Nothing more will start.","by":"withdrawn"}');
INSERT INTO bridle.events VALUES (58, '2000-01-01T00:00:00.000Z', 'started', 'run_kuyysy4gjcuv', '\xdd173b91fff409d25aab8d2dbedc6bd27e5d734922817ae13a1bc3ec5690bbc2', '\x6aca7c4e63b9c2e25266b02c21456b644dccccb0579a44432b3afe472c930a71', '\x739fb1e11be850e57960f6d08f449f7c131369a7a0f13ee4ad0f1c42df342c80', 'conv_awtmtcxdtlnr', '\x0cfaf3ff628f9381a0f7824b557ddb1a', '{"conversation":"conv_awtmtcxdtlnr","principal":"withdrawn","n":7,"agent":"shop","turn":2,"caller":{"id":"withdrawn","verified":true},"message":"Let me think.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (59, '2000-01-01T00:00:00.000Z', 'replied', 'run_kuyysy4gjcuv', '\xf406899d2fbf83f8e9b56c2dea890afd78c852d5deaa20aaecf8001ba5d7d32d', '\x739fb1e11be850e57960f6d08f449f7c131369a7a0f13ee4ad0f1c42df342c80', '\x002a246a2bd48bafa97bec08f0be82c3dbbdfe05076dc5401c3f65ea7a34e9a4', 'conv_awtmtcxdtlnr', '\x73eca0c370319e99751ae9a2711d4047', '{"conversation":"conv_awtmtcxdtlnr","principal":"withdrawn","n":8,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (60, '2000-01-01T00:00:00.000Z', 'stopped', 'run_kuyysy4gjcuv', '\x6ce8910afd9a37d9e893153f5fc3bb1cefd4502a37e05ff92b9887bbfccf4646', '\x002a246a2bd48bafa97bec08f0be82c3dbbdfe05076dc5401c3f65ea7a34e9a4', '\xc763157f3cdf8b9cdb3bc02d60e6fdcddfa95d30f167f02d5bbc7b0ec53f5b66', 'conv_awtmtcxdtlnr', '\x9ae3bf45f420e0d98bce2b5f80cfbdd7', '{"conversation":"conv_awtmtcxdtlnr","principal":"withdrawn","n":9,"reason":"answered"}');
INSERT INTO bridle.events VALUES (61, '2000-01-01T00:00:00.000Z', 'started', 'run_dg46jqmawq3z', '\x4304dc8531b91492617896b7c853cf84a46b34a2812056a56b2c7b8ad5e47925', '\xc763157f3cdf8b9cdb3bc02d60e6fdcddfa95d30f167f02d5bbc7b0ec53f5b66', '\x995a87bb2186c81c455e20b11f738b597d09626120029b55552f50503d955ad2', '', NULL, NULL);
INSERT INTO bridle.events VALUES (62, '2000-01-01T00:00:00.000Z', 'replied', 'run_dg46jqmawq3z', '\xb7895b4bd7251b812440c35d8f0d207a978f2a78732d809977765dcd71703dff', '\x995a87bb2186c81c455e20b11f738b597d09626120029b55552f50503d955ad2', '\xeb2ec7a3c0e06ce75f2b63db57199118db6081bcc970086f1af30e08486864c9', '', NULL, NULL);
INSERT INTO bridle.events VALUES (63, '2000-01-01T00:00:00.000Z', 'decided', 'run_dg46jqmawq3z', '\xad5c44fa8ff871d51adb2d4363ed1e44e97583d6b845ffb7dc15013075bb82bd', '\xeb2ec7a3c0e06ce75f2b63db57199118db6081bcc970086f1af30e08486864c9', '\x66466bb186d7850594a3b7ed37b70e8e1277d8c671816e9087a95bbebc793f8e', '', NULL, NULL);
INSERT INTO bridle.events VALUES (64, '2000-01-01T00:00:00.000Z', 'stopped', 'run_dg46jqmawq3z', '\xfdf68d0ead2feb25365527cb75141c64d34d210e80b0d5662fa113ba1a5a61a3', '\x66466bb186d7850594a3b7ed37b70e8e1277d8c671816e9087a95bbebc793f8e', '\x9fd7a32ec225c0685548bb2e64ef000628f602c7e5c69a214cb894b32be3435f', '', NULL, NULL);
INSERT INTO bridle.events VALUES (65, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_dg46jqmawq3z', '\x871c0da33003c1f69b2e8dd51236dabef1d5f953d93286f67c3f4e5918f4611d', '\x9fd7a32ec225c0685548bb2e64ef000628f602c7e5c69a214cb894b32be3435f', '\x3e1b0253dce3fc1fbb435550e029dc815bec1f537103e6f6f09eaa3c5a0f3655', '', NULL, NULL);
INSERT INTO bridle.events VALUES (66, '2000-01-01T00:00:00.000Z', 'resumed', 'run_dg46jqmawq3z', '\x3183dd9e64425e9cfa5059a7ecbc4c30335d315ce355e4de853cc93191b3598d', '\x3e1b0253dce3fc1fbb435550e029dc815bec1f537103e6f6f09eaa3c5a0f3655', '\x8f49a332e881e11a51e9a4da319d9179bf2c3aead19c5d9ebe2f0e76db1b4d9e', '', NULL, NULL);
INSERT INTO bridle.events VALUES (67, '2000-01-01T00:00:00.000Z', 'decided', 'run_dg46jqmawq3z', '\xee46fde3df8f91e7742bd5357d330747ac8309970023c176ca87a564734d5093', '\x8f49a332e881e11a51e9a4da319d9179bf2c3aead19c5d9ebe2f0e76db1b4d9e', '\xb61233efa65b27bb29a182bcc950c7256f0acf9406fa0ad3341246245c9a6c88', '', NULL, NULL);
INSERT INTO bridle.events VALUES (68, '2000-01-01T00:00:00.000Z', 'finished', 'run_dg46jqmawq3z', '\xf51d015343a8f86e7239c2fd41f262aa8f5ecc659f1c34fcb65ad44f77f91aa7', '\xb61233efa65b27bb29a182bcc950c7256f0acf9406fa0ad3341246245c9a6c88', '\x5aa0d7a23bf8d1801da8b87f009eccbcfdff573a52d4768a1c3db5c39babc5b3', '', NULL, NULL);
INSERT INTO bridle.events VALUES (69, '2000-01-01T00:00:00.000Z', 'replied', 'run_dg46jqmawq3z', '\x0eff0c73b0177c2fb601d3eafcf706ca9cc9ad258005f6fd8dd7b55f81bd49e1', '\x5aa0d7a23bf8d1801da8b87f009eccbcfdff573a52d4768a1c3db5c39babc5b3', '\xdcc6062a7d41c27ac5f52c414877a1b918e10f6b68461076cf908c22c1c55d04', '', NULL, NULL);
INSERT INTO bridle.events VALUES (70, '2000-01-01T00:00:00.000Z', 'stopped', 'run_dg46jqmawq3z', '\xfce532a77cc2b914bedc9ff3d069347f53fb175ca8f91e84d023d492bdd08ddd', '\xdcc6062a7d41c27ac5f52c414877a1b918e10f6b68461076cf908c22c1c55d04', '\x3fc7208620cd636eddf666c6ddfa2869b56056deb0856ec5ad3d8ff864d2e6cf', '', NULL, NULL);
INSERT INTO bridle.events VALUES (71, '2000-01-01T00:00:00.000Z', 'started', 'run_zyxvf5pxije5', '\x944810f89f08c41a304b83cd619f0e9f96f4ac2bc78cecd877a7436ba5127693', '\x3fc7208620cd636eddf666c6ddfa2869b56056deb0856ec5ad3d8ff864d2e6cf', '\xb5c222f687fd3524c7498561238adc62dbc08688fbd20b2009cb38b587fc4187', 'conv_42kzmzm5zqtj', '\xd392035920f71fcbcb636843dab1ec32', '{"conversation":"conv_42kzmzm5zqtj","principal":"in_doubt","n":1,"agent":"shop","turn":1,"caller":{"id":"in_doubt","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (72, '2000-01-01T00:00:00.000Z', 'replied', 'run_zyxvf5pxije5', '\x8d4eb539482c3945d052219f18a589c626d7bdcc6d5193bd194c472d35de8e8e', '\xb5c222f687fd3524c7498561238adc62dbc08688fbd20b2009cb38b587fc4187', '\xea4f635782b2489b2c285d7034a8a92ba79f8a2e0588e915fe334cfd46cea3ff', 'conv_42kzmzm5zqtj', '\x5549dfa58788379bbac6663fc3d2dee6', '{"conversation":"conv_42kzmzm5zqtj","principal":"in_doubt","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 5}","write":true}]}');
INSERT INTO bridle.events VALUES (73, '2000-01-01T00:00:00.000Z', 'decided', 'run_zyxvf5pxije5', '\x7dc063a528217d0649a6c85a06f01a4ae108f5656c7ed63b793e12d5e2a1a929', '\xea4f635782b2489b2c285d7034a8a92ba79f8a2e0588e915fe334cfd46cea3ff', '\xac2a7826a4325da04477f1bcf77eda2ed09bd5fda8bea90372d63aa337dbe2be', 'conv_42kzmzm5zqtj', '\x03251775d8c3bd3dd31598a203260c0b', '{"conversation":"conv_42kzmzm5zqtj","principal":"in_doubt","n":3,"call":"call_zyxvf5pxije5_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"R2","args":{"amount":5,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"in_doubt","amount":"5","used":"0"}],"write":true,"lock":"in_doubt","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14"}');
INSERT INTO bridle.events VALUES (74, '2000-01-01T00:00:00.000Z', 'finished', 'run_zyxvf5pxije5', '\x0c1a36d87461e6c39756b6f246c6e9d2213c1d59a66aec3fc6f29556fc50fb93', '\xac2a7826a4325da04477f1bcf77eda2ed09bd5fda8bea90372d63aa337dbe2be', '\x45b3e3e6b5c5e0c64f14c4253bb275f8f69eabb9e3fe9ddc6c68740fdfdc173e', 'conv_42kzmzm5zqtj', '\xafe414e219764e3c2c47b9fca30276a7', '{"conversation":"conv_42kzmzm5zqtj","principal":"in_doubt","n":4,"call":"call_zyxvf5pxije5_1","status":"in_doubt","error":"timed out","trusted":true}');
INSERT INTO bridle.events VALUES (75, '2000-01-01T00:00:00.000Z', 'stopped', 'run_zyxvf5pxije5', '\x93c994045f26ba1a26bae2d1d1628e75ff9248d9ce069f5ac810701a0b954df8', '\x45b3e3e6b5c5e0c64f14c4253bb275f8f69eabb9e3fe9ddc6c68740fdfdc173e', '\x7648fcdfce0ded893896a038db1c75d6294d4bca212ddd85c9d22857c3c2bd3a', 'conv_42kzmzm5zqtj', '\xd75a68853b22523a8dca3d32e0637510', '{"conversation":"conv_42kzmzm5zqtj","principal":"in_doubt","n":5,"reason":"in_doubt","detail":"Nobody knows whether refund (call_zyxvf5pxije5_1) happened. A person must find out, and resolve it."}');
INSERT INTO bridle.events VALUES (76, '2000-01-01T00:00:00.000Z', 'started', 'run_p4rfka7oozgb', '\x1e1640f7fec0a39cc9f0b24f7226080d43436ae9c3c679b5d6ffa32c98fc3fd3', '\x7648fcdfce0ded893896a038db1c75d6294d4bca212ddd85c9d22857c3c2bd3a', '\x856e8dc52052c48887f68299169afb953db5ba5cbe5d6e5979bf3a0527c70a75', 'conv_l7ful7nvgkwf', '\x23e68bb15abbf711297b49a4094ffa12', '{"conversation":"conv_l7ful7nvgkwf","principal":"resolved","n":1,"agent":"shop","turn":1,"caller":{"id":"resolved","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (77, '2000-01-01T00:00:00.000Z', 'replied', 'run_p4rfka7oozgb', '\xcb3601d2c60573e203d52374b761bc0d702331c0c2cf18a7bb59f79e05159095', '\x856e8dc52052c48887f68299169afb953db5ba5cbe5d6e5979bf3a0527c70a75', '\xfd94006812826418e1edd306fc8bf019aaf000f7267e6e6f0f3f2cb1dd7f1dfb', 'conv_l7ful7nvgkwf', '\xe49ddb448484b4ce94676672ec47cd33', '{"conversation":"conv_l7ful7nvgkwf","principal":"resolved","n":2,"kind":"calls","calls":[{"tool":"mail","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (78, '2000-01-01T00:00:00.000Z', 'decided', 'run_p4rfka7oozgb', '\x9c5cfdbda7077b21bd020c5b522807e3f137c6e4e520db70e72316bc39fa7691', '\xfd94006812826418e1edd306fc8bf019aaf000f7267e6e6f0f3f2cb1dd7f1dfb', '\xcd729f862ec6a9cef10f360ba3486b17c74118e14f9cb512136cfe4e02288094', 'conv_l7ful7nvgkwf', '\xff62debafd50b61d992adfb30511b59f', '{"conversation":"conv_l7ful7nvgkwf","principal":"resolved","n":3,"call":"call_p4rfka7oozgb_1","tool":"mail","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"M1","args":{},"write":true,"lock":"resolved","definition":"70a5c164ed3f8852b0e8964a0915db3f765bf60ae61e4523dff7469dfc336aa0"}');
INSERT INTO bridle.events VALUES (79, '2000-01-01T00:00:00.200Z', 'retried', 'run_p4rfka7oozgb', '\xa10c3eca612259778cb239fe174fb987dadf4f5ba85d229a710708add3ad60fe', '\xcd729f862ec6a9cef10f360ba3486b17c74118e14f9cb512136cfe4e02288094', '\x346a7c3df9bf96224a5ddff3f613c125aa5768136b2eaef65f3d3f3b85630e90', 'conv_l7ful7nvgkwf', '\xb9202d8f8d5a706243ab911b5490a641', '{"conversation":"conv_l7ful7nvgkwf","principal":"resolved","n":4,"call":"call_p4rfka7oozgb_1","cause":"timed out"}');
INSERT INTO bridle.events VALUES (80, '2000-01-01T00:00:01.200Z', 'retried', 'run_p4rfka7oozgb', '\x053df7e5d500ec9ad6975267e1266fc3209d463bd7e9154d0dce72dde4f201ac', '\x346a7c3df9bf96224a5ddff3f613c125aa5768136b2eaef65f3d3f3b85630e90', '\x120ad85063bbb3a01c30b5b6007c07b21c1fa23d891b4988e7e193fa7ced1442', 'conv_l7ful7nvgkwf', '\x768b050b2f6c59bbcee0883d291bb08f', '{"conversation":"conv_l7ful7nvgkwf","principal":"resolved","n":5,"call":"call_p4rfka7oozgb_1","cause":"timed out"}');
INSERT INTO bridle.events VALUES (81, '2000-01-01T00:00:01.200Z', 'finished', 'run_p4rfka7oozgb', '\xd59149309f8e532bdc7aec54ab16e6a1d701a14c575d4e900f5af041ed12eee7', '\x120ad85063bbb3a01c30b5b6007c07b21c1fa23d891b4988e7e193fa7ced1442', '\xe1f8a2bc6941112f0b1efab044f92019a98087f2a47512b0f44fa5c0f1cd453e', 'conv_l7ful7nvgkwf', '\x2c4d79f6e62734d6eeae4c297246da61', '{"conversation":"conv_l7ful7nvgkwf","principal":"resolved","n":6,"call":"call_p4rfka7oozgb_1","status":"in_doubt","error":"timed out","taints":true}');
INSERT INTO bridle.events VALUES (82, '2000-01-01T00:00:01.200Z', 'stopped', 'run_p4rfka7oozgb', '\x821b4584dcdc282b04473e894be5a2884bbddbbece82f3fe453df1115d3ad509', '\xe1f8a2bc6941112f0b1efab044f92019a98087f2a47512b0f44fa5c0f1cd453e', '\x25df481afc6756d92b580883416b69ac0281d1966f93fdf1569f730ce6673570', 'conv_l7ful7nvgkwf', '\x4ad3b131fab41ccfe8ae04551f85539f', '{"conversation":"conv_l7ful7nvgkwf","principal":"resolved","n":7,"reason":"in_doubt","detail":"Nobody knows whether mail (call_p4rfka7oozgb_1) happened. A person must find out, and resolve it."}');
INSERT INTO bridle.events VALUES (83, '2000-01-01T00:00:01.200Z', 'resolved', 'run_p4rfka7oozgb', '\x0ce1b4b25b2a732578cfa7a29932760086f8469256149365dce10f4fc7f034d5', '\x25df481afc6756d92b580883416b69ac0281d1966f93fdf1569f730ce6673570', '\x3d2834f6d9aaac673f632d0b5117b92aa195d50db002612738d99a64fd8d0797', 'conv_l7ful7nvgkwf', '\x36df485c3d44d4f55301c2ca0716881c', '{"conversation":"conv_l7ful7nvgkwf","principal":"resolved","n":8,"call":"call_p4rfka7oozgb_1","happened":true,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (84, '2000-01-01T00:00:01.200Z', 'resumed', 'run_p4rfka7oozgb', '\x724a613cca6914883b747d82d4243fded2aba948885d228b6f2218edb3bc7fbb', '\x3d2834f6d9aaac673f632d0b5117b92aa195d50db002612738d99a64fd8d0797', '\x8e59f9843f54f2759cf24947744cce57d043827132d4f449fb5bfa06f11229e6', 'conv_l7ful7nvgkwf', '\x2b3044b58c52070d7fc58c1aa711a9c9', '{"conversation":"conv_l7ful7nvgkwf","principal":"resolved","n":9}');
INSERT INTO bridle.events VALUES (85, '2000-01-01T00:00:01.200Z', 'replied', 'run_p4rfka7oozgb', '\x27f011b9f9cd516bd5c92b213ac633951ef04b14f139d4b3d964f20819be0d02', '\x8e59f9843f54f2759cf24947744cce57d043827132d4f449fb5bfa06f11229e6', '\xfffddbb897e49c99a937d9ac65de0d393bed9f9aac7be439aa4cac55bdeaccd4', 'conv_l7ful7nvgkwf', '\x4ab41b02af6e141438821424a4e17d09', '{"conversation":"conv_l7ful7nvgkwf","principal":"resolved","n":10,"kind":"answer","text":"That is all.","tainted":true}');
INSERT INTO bridle.events VALUES (86, '2000-01-01T00:00:01.200Z', 'stopped', 'run_p4rfka7oozgb', '\xfc05f938b94b5507516f07785b2c929db42d05ad9b8c3ce21c9fcc29a8bbe27f', '\xfffddbb897e49c99a937d9ac65de0d393bed9f9aac7be439aa4cac55bdeaccd4', '\xa81f41aacd8c14f899187d3507ca9c0ee0a94c2b4c80fd053a2f709f43521711', 'conv_l7ful7nvgkwf', '\xf084ba4c55307648984790d79bb215f9', '{"conversation":"conv_l7ful7nvgkwf","principal":"resolved","n":11,"reason":"answered"}');
INSERT INTO bridle.events VALUES (87, '2000-01-01T00:00:01.200Z', 'unlocked', '', '\xc13e396c08ee1bc36882dad6dbb71b42c2dc30509ce1769ab0668869b5dfc556', '\xa81f41aacd8c14f899187d3507ca9c0ee0a94c2b4c80fd053a2f709f43521711', '\x733c8a4842c06b9b8c8073938e4ab6d92db2435ff7ac98ebb6441d5ce0034284', '07ef811d54c1a42761b7a1d0f3b5d41f', '\xcc04a909a647add4051e254cffae2e85', '{"principal":"unlocked","by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (88, '2000-01-01T00:00:01.200Z', 'erased', '', '\x608f1d3e6105fde5996ec26d0e6026a7f43214f3274f6890a4e69c18cd5f01f2', '\x733c8a4842c06b9b8c8073938e4ab6d92db2435ff7ac98ebb6441d5ce0034284', '\xfe765e5e72d5acfe8660f09957649b6148a881bdeba89328319864348533ac28', '', '\x14151bbda7c919e6d5715f7e9a1d33e1', '{"erased":[[61,70]],"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (89, '2000-01-01T00:00:01.200Z', 'paused', '', '\xda7b0c934f07b1ca7a743b76d38b718ad48237f37c71397ab451aa83c550aa86', '\xfe765e5e72d5acfe8660f09957649b6148a881bdeba89328319864348533ac28', '\x3dd2d092da90b13cd97856049a36cbe6ee09dd09d37e939f03b092c4e9431e4d', '', '\x481ce0ebc1153e6b05032892d61c102d', '{"agent":"shop","tool":"mail","on":true,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (90, '2000-01-01T00:00:01.200Z', 'started', 'run_iclol3o6ywbm', '\xcafdfd3199705732653fefe0b520f4c3aa06f9c4a1453f27b7f642f6a6e456fa', '\x3dd2d092da90b13cd97856049a36cbe6ee09dd09d37e939f03b092c4e9431e4d', '\x88fb21d15b2effca0ee81d6f48af6a077184e3cab7ecc279f6db126710b534e4', 'conv_63fziq44pu7a', '\x9aa1dbd0618aa1759e95e97002423a33', '{"conversation":"conv_63fziq44pu7a","principal":"held","n":1,"agent":"shop","turn":1,"caller":{"id":"held","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (91, '2000-01-01T00:00:01.200Z', 'replied', 'run_iclol3o6ywbm', '\xd4de5325f7926717284c87bd307ac9ddc2ce35e9a843f7e9ed3e77006cbba0e6', '\x88fb21d15b2effca0ee81d6f48af6a077184e3cab7ecc279f6db126710b534e4', '\xe3be16df64d44ca83b3cc5202885f089558443c0645029de46602c1ee0771680', 'conv_63fziq44pu7a', '\xcda00307eac02d5b006d0f3c6a94a48f', '{"conversation":"conv_63fziq44pu7a","principal":"held","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 620}","write":true}]}');
INSERT INTO bridle.events VALUES (92, '2000-01-01T00:00:01.200Z', 'decided', 'run_iclol3o6ywbm', '\xf957faffbafa71756c4d8ff1667bb79397b0f35047e5dc39bd0d314de50d2c5b', '\xe3be16df64d44ca83b3cc5202885f089558443c0645029de46602c1ee0771680', '\x4fe33c3f035d111017fa684558d5f6d9699a6e1dded8952dfbded3defb832fd8', 'conv_63fziq44pu7a', '\xc9d210599adcef1081cf298b1c0455bf', '{"conversation":"conv_63fziq44pu7a","principal":"held","n":3,"call":"call_iclol3o6ywbm_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:01.2Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":620,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"who":"approver","told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"held","amount":"620","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"held","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_iclol3o6ywbm_1","expires":"2000-01-04T00:00:01.2Z"}');
INSERT INTO bridle.events VALUES (93, '2000-01-01T00:00:01.200Z', 'stopped', 'run_iclol3o6ywbm', '\x526e0cad2c7f05eaf7a29c449586a959c23393aaec5d4b7ee88b4c99ef56e471', '\x4fe33c3f035d111017fa684558d5f6d9699a6e1dded8952dfbded3defb832fd8', '\xc04e7effa90fe5ee3a641ecb327fd08d40d79a39ad0273ea579ce74942478f45', 'conv_63fziq44pu7a', '\x634f553f976ea2037fdc42ddf2f45172', '{"conversation":"conv_63fziq44pu7a","principal":"held","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (94, '2000-01-01T00:00:01.200Z', 'restored', '', '\x5edd4ea2ca4fb88cb4961ba653ca2c350a8053c6f18d207321074247263e591d', '\xc04e7effa90fe5ee3a641ecb327fd08d40d79a39ad0273ea579ce74942478f45', '\x09a8a19493c9bc4a43b81cbc0c61f7de23e700e7dfbf554c1147fabc4433743c', '', '\xe83f53b6cfd841ecb5f798226743eca2', '{"cause":"A person said so.","by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (95, '2000-01-01T00:00:01.200Z', 'stopped', 'run_77l3r7tif2ol', '\xa8192bb72601dbd94046856cac5181c08b023d7afb3e11e1ebdd2285dd94cc45', '\x09a8a19493c9bc4a43b81cbc0c61f7de23e700e7dfbf554c1147fabc4433743c', '\xb24a02f7f02cfc7bf45565375751d4315fc67752d05ce4acb1f21bd4137f4a8c', 'conv_ycai5zptxeq2', '\xa7494a2b224402fb0b8262d912e42c5c', '{"conversation":"conv_ycai5zptxeq2","principal":"waiting","n":5,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (96, '2000-01-01T00:00:01.200Z', 'stopped', 'run_ynajdpzah2kk', '\x9d2d8ebb502532fe070ddaef5a14d0d728e3a9aab876732f9da3e646766b5943', '\xb24a02f7f02cfc7bf45565375751d4315fc67752d05ce4acb1f21bd4137f4a8c', '\x3e24005c17ca10e7c7e489f13260eb4144436c6fa417459ff01b7cec2bb622ed', 'conv_k7nwrbjlyjdv', '\xbc8800633233e12034809890ef799634', '{"conversation":"conv_k7nwrbjlyjdv","principal":"asked","n":5,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (97, '2000-01-01T00:00:01.200Z', 'stopped', 'run_zyxvf5pxije5', '\x56a50aeb6672e9a12c56cc99778676920d14c6663ab05a1629e892cc9d423b52', '\x3e24005c17ca10e7c7e489f13260eb4144436c6fa417459ff01b7cec2bb622ed', '\x5a70eab8b53816350443036ac30bbc1c77ef7cabf61c4368012aa5bb77c3f43d', 'conv_42kzmzm5zqtj', '\xf8daa9fb503c9b34f1d8c60cf48c35e3', '{"conversation":"conv_42kzmzm5zqtj","principal":"in_doubt","n":6,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (98, '2000-01-01T00:00:01.200Z', 'stopped', 'run_iclol3o6ywbm', '\xe97d7169b4397ad320b04644f0e795ceff1d46af42d24a1efd159a0db92c4a72', '\x5a70eab8b53816350443036ac30bbc1c77ef7cabf61c4368012aa5bb77c3f43d', '\x34c0905b4f0b0e45be6cb96dbf96be742b93547a2f6db8c4bf062716caf150f2', 'conv_63fziq44pu7a', '\xd49af840002d77b66c68fada1954c10a', '{"conversation":"conv_63fziq44pu7a","principal":"held","n":5,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (99, '2000-01-01T00:00:01.200Z', 'released', 'run_77l3r7tif2ol', '\xd65023513c554849d77fe1822b80699e35c975d53c7092536ee70b5c0134d5fa', '\x34c0905b4f0b0e45be6cb96dbf96be742b93547a2f6db8c4bf062716caf150f2', '\x701bf00a8e89afb9f84dd8171dda4fab91737d531487cd9b4aa87736e83a233e', 'conv_ycai5zptxeq2', '\x98b6f3b3848755819d39a1a3e5266d1a', '{"conversation":"conv_ycai5zptxeq2","principal":"waiting","n":6,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (100, '2000-01-01T00:00:01.200Z', 'stopped', 'run_77l3r7tif2ol', '\x26953fffd8261be4a2f0fd8a6e52c82dfff45adc2d735d3c6dc9982e5291e89a', '\x701bf00a8e89afb9f84dd8171dda4fab91737d531487cd9b4aa87736e83a233e', '\x6644470ae5d779ef26d7a9af05cf1fc6acfacf2da6c522b9c8e216ca97569d5d', 'conv_ycai5zptxeq2', '\x6e1d0898a573a5bb7c6810bf29ad8261', '{"conversation":"conv_ycai5zptxeq2","principal":"waiting","n":7,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (101, '2000-01-01T00:00:01.200Z', 'released', 'run_zyxvf5pxije5', '\xbdcb6d9104ba27a21981a3fc36e3e8a663b8c34b61115811814516bdbf74fe88', '\x6644470ae5d779ef26d7a9af05cf1fc6acfacf2da6c522b9c8e216ca97569d5d', '\xd47ae96bab0aa6e504d6b6f0de8f7e788cbc8a9499963e459baf68fe176f6a9f', 'conv_42kzmzm5zqtj', '\xb8a42bf31f3a00a1a1223fb471a1c46b', '{"conversation":"conv_42kzmzm5zqtj","principal":"in_doubt","n":7,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (102, '2000-01-01T00:00:01.200Z', 'stopped', 'run_zyxvf5pxije5', '\xb7f607b12daaa1a74265757da6ede2717c2abb98c64405c7a9f35d7083702c1c', '\xd47ae96bab0aa6e504d6b6f0de8f7e788cbc8a9499963e459baf68fe176f6a9f', '\xad0efd1aa43c82a358f72c568bc2dc83cbcb403e45cb1a52e77e6180c7cb1c3f', 'conv_42kzmzm5zqtj', '\xb7cd3f55dfd08cd69e49124cd11fac3a', '{"conversation":"conv_42kzmzm5zqtj","principal":"in_doubt","n":8,"reason":"in_doubt","detail":"Nobody knows whether refund (call_zyxvf5pxije5_1) happened. A person must find out, and resolve it."}');
INSERT INTO bridle.events VALUES (103, '2000-01-01T00:00:01.200Z', 'released', 'run_ynajdpzah2kk', '\x0922f759b107308b66fd743c4e943f0ff592e5294da506dd3cc3b01318a79fff', '\xad0efd1aa43c82a358f72c568bc2dc83cbcb403e45cb1a52e77e6180c7cb1c3f', '\x9bd704c1af848a5a495bd3b8d8ec128944e03fdf1cfa5bffdcbf72e625dc4af0', 'conv_k7nwrbjlyjdv', '\xcd93d5805f8c7d4959aa649f26739c24', '{"conversation":"conv_k7nwrbjlyjdv","principal":"asked","n":6,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (104, '2000-01-01T00:00:01.200Z', 'stopped', 'run_ynajdpzah2kk', '\xf95bc80a30ae5061bceb7b5eb60d1fb07c0c96e367b80936616710c09e8112ff', '\x9bd704c1af848a5a495bd3b8d8ec128944e03fdf1cfa5bffdcbf72e625dc4af0', '\x6db0060d02ce708a848da5e95381e56672bde0f7477051f2fe96f13f28c7f723', 'conv_k7nwrbjlyjdv', '\x70de7ac6ea14d43b28a392f8bf0c836e', '{"conversation":"conv_k7nwrbjlyjdv","principal":"asked","n":7,"reason":"approval","detail":"The user is asked to confirm close."}');
INSERT INTO bridle.events VALUES (105, '2000-01-01T00:00:01.200Z', 'rotated', '', '\xa866b9fde1e0e0e8e55a25b46847ba0567d979ad085de9856397133bf4842cba', '\x6db0060d02ce708a848da5e95381e56672bde0f7477051f2fe96f13f28c7f723', '\x400040f0bf33636bc4e9c55624e0d5c2cf08566d10bef029709db4b8092e7a0b', '', '\xb50639b23ee6e1d8f93891724ada6ea9', '{"previous":"bridle+f4393cfd+AYX2eSaHXV7C4PkKrzmj+1VBxg0tHxOOSp2LYo4Q1Vzk","key":"bridle+ae9f9272+AYPZ6HuwD8Cr9Xp+5Gk8tLdhFs4aIs579hIWQHveiGgC","by":"dana","verified":false}');



INSERT INTO bridle.format VALUES (1);
INSERT INTO bridle.format VALUES (2);
INSERT INTO bridle.format VALUES (3);









INSERT INTO bridle.instance VALUES ('7725303388343169108/00000001/110697/110954', 1, 'a056ed454d509f582e7a26aa1a046d910c494ca493899208cd12f8d10291969789b4b3ddb9ae29c428609aaf904e286aa3372696009a9b5662f2d625', 0, '');






INSERT INTO bridle.locks VALUES ('bd0a8f97be29321baaf8a7dcb0f15c59', 'run_zyxvf5pxije5', 'call_zyxvf5pxije5_1', 'in_doubt', 'lock');



INSERT INTO bridle.open_approvals VALUES (21, 'apr_77l3r7tif2ol_1', 'run_77l3r7tif2ol', 946944000000, true);
INSERT INTO bridle.open_approvals VALUES (40, 'apr_ynajdpzah2kk_1', 'run_ynajdpzah2kk', 946944000000, false);
INSERT INTO bridle.open_approvals VALUES (92, 'apr_iclol3o6ywbm_1', 'run_iclol3o6ywbm', 946944001200, true);






INSERT INTO bridle.pauses VALUES ('shop', 'mail', 'dana', '', 946684801200);






INSERT INTO bridle.policies VALUES ('e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc', 'shop', 0);












INSERT INTO bridle.river_migration VALUES ('main', 1, '2026-12-31 04:31:59.446806+00');
INSERT INTO bridle.river_migration VALUES ('main', 2, '2026-12-31 04:31:59.450837+00');
INSERT INTO bridle.river_migration VALUES ('main', 3, '2026-12-31 04:31:59.458905+00');
INSERT INTO bridle.river_migration VALUES ('main', 4, '2026-12-31 04:31:59.46034+00');
INSERT INTO bridle.river_migration VALUES ('main', 5, '2026-12-31 04:31:59.463941+00');
INSERT INTO bridle.river_migration VALUES ('main', 6, '2026-12-31 04:31:59.47114+00');
INSERT INTO bridle.river_migration VALUES ('main', 7, '2026-12-31 04:31:59.473642+00');
INSERT INTO bridle.river_migration VALUES ('main', 8, '2026-12-31 04:31:59.478313+00');









INSERT INTO bridle.rulings VALUES ('run_5uuxwwhp554v', 'call_5uuxwwhp554v_1', 'ask', 'R1', 'refund', true, '', 'apr_5uuxwwhp554v_1', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_77l3r7tif2ol', 'call_77l3r7tif2ol_1', 'ask', 'R1', 'refund', true, '', 'apr_77l3r7tif2ol_1', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_iclol3o6ywbm', 'call_iclol3o6ywbm_1', 'ask', 'R1', 'refund', true, '', 'apr_iclol3o6ywbm_1', 946684801200);
INSERT INTO bridle.rulings VALUES ('run_kmjr5zhouylc', 'call_kmjr5zhouylc_1', 'deny', 'forbidden_action', 'drop', false, 'refused', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_mx6go4pkgysw', 'call_mx6go4pkgysw_1', 'deny', 'forbidden_action', 'drop', false, 'refused', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_n4fvwraocmkm', 'call_n4fvwraocmkm_1', 'ask', 'C1', 'close', true, '', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_ndahdb2wlu65', 'call_ndahdb2wlu65_1', 'ask', 'R1', 'refund', true, 'done', 'apr_ndahdb2wlu65_1', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_p4rfka7oozgb', 'call_p4rfka7oozgb_1', 'allow', 'M1', 'mail', true, 'done', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_qtnwphlcm43t', 'call_qtnwphlcm43t_1', 'ask', 'C1', 'close', true, 'done', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_yjn4quhhykj2', 'call_yjn4quhhykj2_1', 'allow', 'default', 'get_order', false, '', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_yjn4quhhykj2', 'call_yjn4quhhykj2_2', 'allow', 'R2', 'refund', true, 'done', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_ynajdpzah2kk', 'call_ynajdpzah2kk_1', 'ask', 'C1', 'close', true, '', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_zyxvf5pxije5', 'call_zyxvf5pxije5_1', 'allow', 'R2', 'refund', true, '', '', 946684800000);



INSERT INTO bridle.runs VALUES (1, 'run_yjn4quhhykj2', 'conv_6yrptuanoy4d', 1, 'shop', 'paid', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'paid');
INSERT INTO bridle.runs VALUES (9, 'run_ndahdb2wlu65', 'conv_xp5mh3vnjufn', 1, 'shop', 'edited', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'edited');
INSERT INTO bridle.runs VALUES (19, 'run_77l3r7tif2ol', 'conv_ycai5zptxeq2', 1, 'shop', 'waiting', 'blocked', 'approval', 946684800000, 946684801200, 'library', false, false, 0, 'waiting');
INSERT INTO bridle.runs VALUES (23, 'run_5uuxwwhp554v', 'conv_sk55jl4bvyx7', 1, 'shop', 'cancelled', 'cancelled', 'cancelled', 946684800000, 946684800000, 'library', false, false, 0, 'cancelled');
INSERT INTO bridle.runs VALUES (28, 'run_kmjr5zhouylc', 'conv_3uxo5upi7jth', 1, 'shop', 'locked', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'locked');
INSERT INTO bridle.runs VALUES (33, 'run_mx6go4pkgysw', 'conv_z4qezblydax7', 1, 'shop', 'unlocked', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'unlocked');
INSERT INTO bridle.runs VALUES (38, 'run_ynajdpzah2kk', 'conv_k7nwrbjlyjdv', 1, 'shop', 'asked', 'blocked', 'approval', 946684800000, 946684801200, 'library', false, false, 0, 'asked');
INSERT INTO bridle.runs VALUES (42, 'run_qtnwphlcm43t', 'conv_apfk53tawzql', 1, 'shop', 'confirmed', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'confirmed');
INSERT INTO bridle.runs VALUES (52, 'run_n4fvwraocmkm', 'conv_awtmtcxdtlnr', 1, 'shop', 'withdrawn', 'cancelled', 'cancelled', 946684800000, 946684800000, 'library', false, false, 0, 'withdrawn');
INSERT INTO bridle.runs VALUES (58, 'run_kuyysy4gjcuv', 'conv_awtmtcxdtlnr', 2, 'shop', 'withdrawn', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'withdrawn');
INSERT INTO bridle.runs VALUES (71, 'run_zyxvf5pxije5', 'conv_42kzmzm5zqtj', 1, 'shop', 'in_doubt', 'blocked', 'in_doubt', 946684800000, 946684801200, 'library', false, false, 0, 'in_doubt');
INSERT INTO bridle.runs VALUES (76, 'run_p4rfka7oozgb', 'conv_l7ful7nvgkwf', 1, 'shop', 'resolved', 'done', 'answered', 946684800000, 946684801200, 'library', false, false, 0, 'resolved');
INSERT INTO bridle.runs VALUES (90, 'run_iclol3o6ywbm', 'conv_63fziq44pu7a', 1, 'shop', 'held', 'blocked', 'restored', 946684801200, 946684801200, 'library', false, false, 0, 'held');









INSERT INTO bridle.standings VALUES ('6a079ed7e63b14f1e951ad0a6a360109', 'locked', 100, true);






INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'allow', 'get_order', 'default', false, 1);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'allow', 'mail', 'M1', true, 1);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'allow', 'refund', 'R2', true, 2);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'approved', 'refund', 'minute', true, 2);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'ask', 'close', 'C1', true, 3);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'ask', 'refund', 'R1', true, 5);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'barred', 'drop', 'forbidden_action', false, 2);






INSERT INTO bridle.unsure_writes VALUES ('70569dc0aa93af8caa21fafe30aeb6a0', 'call_zyxvf5pxije5_1', 'in_doubt', 946684800000);
INSERT INTO bridle.unsure_writes VALUES ('7d6d9b18233078c195763f336be8dc9b', 'call_p4rfka7oozgb_1', 'settled', 946684801200);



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



CREATE INDEX runs_unanswered ON bridle.runs USING btree (conversation, reason) WHERE (reason <> ALL (ARRAY[''::text, 'answered'::text]));



CREATE INDEX unsure_writes_by_call ON bridle.unsure_writes USING btree (call_id);



CREATE INDEX unsure_writes_by_time ON bridle.unsure_writes USING btree (at_ms);



CREATE INDEX write_locks_by_call ON bridle.locks USING btree (call_id);



CREATE INDEX write_locks_by_run ON bridle.locks USING btree (run);




