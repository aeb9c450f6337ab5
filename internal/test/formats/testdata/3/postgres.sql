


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



INSERT INTO bridle.api_keys VALUES ('bk_62hiccst', '2685f03eda66e6c030d0e3b3f97de244a1c53c65dbf9c3d655f5499a5d1e54f8', 'dana', 'approver', 946684801200, 0, '');



INSERT INTO bridle.chain VALUES ('XYRTGXG7GVLWORRQLRW7H52K77', 'bridle+54455de2+AT15G5n6jdUsXrVBrvKSj5iNCdIS/M8rd9Lq8Posq6Zd', 'bridle/XYRTGXG7GVLWORRQLRW7H52K77
106
ccd3a86e76cf7cabe0da8931f57169c72f9d4667f5e6fb12116bda394c4ce8e9

— bridle VEVd4n7KnxCub/Agi+P0nH6+5qJiRoBLsWSEslsOPkfQBGnb0HHr6e9FEfwW/1ORNf6dAvbE4LknzR4cgoQsBEKGpQU=
', 41);



INSERT INTO bridle.charges VALUES ('c4b978c1bc9139b4a34aabf44c95ce6a', 946684800000, 5, 'call_fvbczvmjxuua_2', '499.99', '499.99');
INSERT INTO bridle.charges VALUES ('97c5ecb326fab7cb8e73176f34cfd6cb', 946684800000, 15, 'call_l5xjbxki25b4_1', '600', '600');
INSERT INTO bridle.charges VALUES ('1978c311b3921110eb218bc969732455', 946684800000, 67, 'call_hurfplheepbr_1', '900', '900');
INSERT INTO bridle.charges VALUES ('9554ad326b69c1721fa5336c49fbd4ad', 946684800000, 73, 'call_x7hqi5nztlo3_1', '5', '5');



INSERT INTO bridle.credentials VALUES ('run_4kpne4p3x35l', 'mail', 'nS5if2o+P2hS0BYunCZw7EZABTsvd9QabMQ9sa16hFV2ADOWWDiMc/A=', 947030400000);






INSERT INTO bridle.events VALUES (0, '2000-01-01T00:00:00.000Z', 'policy', '', '\x4e465a27017c31668d7470764ceb1a4606d4a4e891172d718eed59ff6e5aff76', '\x0000000000000000000000000000000000000000000000000000000000000000', '\xa8778ac76b45e366d5ce76b325b101a6b5781cc22ef91524df7035e244969ad6', '', '\x2f8990f67571624ef0690dca59526703', '{"digest":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","agent":"shop","text":"{\"version\":1,\"name\":\"shop\",\"sensitive\":[\"card\"],\"scorecard\":{\"start\":0,\"lock_below\":-50},\"quotas\":[{\"id\":\"Q1\",\"tools\":[\"refund\"],\"per\":\"principal.id\",\"sum\":\"args.amount\",\"max\":1000,\"window\":\"24h\",\"then\":\"deny\"}],\"guards\":[{\"id\":\"G1\",\"tools\":[\"refund\"],\"when\":\"args.amount > 100\",\"then\":\"ask\",\"mode\":\"shadow\"}],\"tools\":{\"drop\":{\"tier\":\"deny\"},\"get_order\":{\"tier\":\"read\",\"trusted\":true,\"function\":\"f\",\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}},\"close\":{\"tier\":\"write\",\"function\":\"f\",\"says\":\"Close the account\",\"rules\":[{\"id\":\"C1\",\"then\":\"ask_user\"}],\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}},\"mail\":{\"tier\":\"write\",\"function\":\"f\",\"idempotent\":true,\"rules\":[{\"id\":\"M1\",\"then\":\"allow\"}],\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}},\"refund\":{\"tier\":\"write\",\"trusted\":true,\"function\":\"f\",\"facts\":{\"order\":{\"tool\":\"get_order\"}},\"rules\":[{\"id\":\"R1\",\"when\":\"args.amount > 500\",\"then\":\"ask\",\"reason\":\"Over $500.\"},{\"id\":\"R2\",\"then\":\"allow\",\"set\":{\"card\":\"{{ order.card }}\"}}],\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}}},\"instructions\":\"\"}"}');
INSERT INTO bridle.events VALUES (1, '2000-01-01T00:00:00.000Z', 'started', 'run_fvbczvmjxuua', '\x4680ee664db0659add870c35ebf23c7abc3aa83d7a3df05e7f0c7dfc8307bacb', '\xa8778ac76b45e366d5ce76b325b101a6b5781cc22ef91524df7035e244969ad6', '\x15f2b6666a8d88d094beb3cb3a94f74df6522a696bb7e04a1f501f956c9915e2', 'conv_sbzxtczcdmgl', '\x04682aa724f6968aadaa4494a415d68e', '{"conversation":"conv_sbzxtczcdmgl","principal":"paid","n":1,"agent":"shop","turn":1,"caller":{"id":"paid","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (2, '2000-01-01T00:00:00.000Z', 'replied', 'run_fvbczvmjxuua', '\xd05096bcb6c981ddb41247feee5dcbfd508291a2acc15268ccdbd76f6120d2f7', '\x15f2b6666a8d88d094beb3cb3a94f74df6522a696bb7e04a1f501f956c9915e2', '\x6bdee8414940e12f39dbd2bae73c93591488694f971ecaf094644b16ad22004a', 'conv_sbzxtczcdmgl', '\xd8d472c34769af29ee40da42502197e5', '{"conversation":"conv_sbzxtczcdmgl","principal":"paid","n":2,"kind":"calls","calls":[{"tool":"get_order","arguments":"{}"},{"tool":"refund","arguments":"{\"amount\": 499.99}","write":true}]}');
INSERT INTO bridle.events VALUES (3, '2000-01-01T00:00:00.000Z', 'decided', 'run_fvbczvmjxuua', '\xe381516e30e7c5757243b46d0b7123c59a1455fbc69f0519800b6285531a897a', '\x6bdee8414940e12f39dbd2bae73c93591488694f971ecaf094644b16ad22004a', '\x6a32d8c5b8c3982f0c4b1f8657455af6419e0697ad1aaeec2d64605005d5b2d5', 'conv_sbzxtczcdmgl', '\x1bf9dc3b624331ea40acd901d84b77c2', '{"conversation":"conv_sbzxtczcdmgl","principal":"paid","n":3,"call":"call_fvbczvmjxuua_1","tool":"get_order","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"default","args":{}}');
INSERT INTO bridle.events VALUES (4, '2000-01-01T00:00:00.000Z', 'finished', 'run_fvbczvmjxuua', '\xb0401b797b96d34db43d9e78d26a0baf7df717e558cbb596f6eb114a88477138', '\x6a32d8c5b8c3982f0c4b1f8657455af6419e0697ad1aaeec2d64605005d5b2d5', '\x0cb4b9cff3577afa41d0c70a86353cc602e3b25c6709cb0e535f92730af04116', 'conv_sbzxtczcdmgl', '\xe8c23509ab37c1a0d4b7f7a0096fc46b', '{"conversation":"conv_sbzxtczcdmgl","principal":"paid","n":4,"call":"call_fvbczvmjxuua_1","status":"executed","result":{"id":9007199254740993123,"card":"4111","note":"已退款"},"trusted":true,"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (5, '2000-01-01T00:00:00.000Z', 'decided', 'run_fvbczvmjxuua', '\x8cc22c5d9044f2b12c970791bb48f499541d9b76d1d51d18bfaac3111c9a4180', '\x0cb4b9cff3577afa41d0c70a86353cc602e3b25c6709cb0e535f92730af04116', '\x8ec534eb895d1dcba94d0cc1f670e938d23a81e5992356a51f3af1a2df919090', 'conv_sbzxtczcdmgl', '\x496bb7846c07681c837b048ea664c404', '{"conversation":"conv_sbzxtczcdmgl","principal":"paid","n":5,"call":"call_fvbczvmjxuua_2","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":2,"in_step":2,"executed":1},"verdict":"allow","status":"running","rule":"R2","args":{"amount":499.99,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"paid","amount":"499.99","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"paid","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14"}');
INSERT INTO bridle.events VALUES (6, '2000-01-01T00:00:00.000Z', 'finished', 'run_fvbczvmjxuua', '\x72eac58397fa5ccc0bd98c1e3c06d3573d9c44178745683974289b5eb43687e0', '\x8ec534eb895d1dcba94d0cc1f670e938d23a81e5992356a51f3af1a2df919090', '\x38d6ff251e4986928073e992568070d24fdb58bd3daff6645c2e1af7b5cc098e', 'conv_sbzxtczcdmgl', '\xcec39b4ebb5696abc93f71f81ea8ea46', '{"conversation":"conv_sbzxtczcdmgl","principal":"paid","n":6,"call":"call_fvbczvmjxuua_2","status":"executed","result":{},"trusted":true,"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (7, '2000-01-01T00:00:00.000Z', 'replied', 'run_fvbczvmjxuua', '\xf2b4d9a0de1978e88a07a96137e9200cef66f122c638c2e28c73016e7390f0af', '\x38d6ff251e4986928073e992568070d24fdb58bd3daff6645c2e1af7b5cc098e', '\x3fd235aca26d693d11e10866a65b616f11e1c5e28858e00618a31a1a2c7704b7', 'conv_sbzxtczcdmgl', '\xfb2dd0c8168d17c5eb0935bab5c0d744', '{"conversation":"conv_sbzxtczcdmgl","principal":"paid","n":7,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (8, '2000-01-01T00:00:00.000Z', 'stopped', 'run_fvbczvmjxuua', '\x745af65e481c0734d7a735a7c3f20b9e3824a68f8035e03bd472759dafb9147f', '\x3fd235aca26d693d11e10866a65b616f11e1c5e28858e00618a31a1a2c7704b7', '\xdb070fa4f2419de7c61d5a6cdaf43e670987847252f774a2ea8c49b47936258f', 'conv_sbzxtczcdmgl', '\xb8a9561e7be4efba1c8799782191fad2', '{"conversation":"conv_sbzxtczcdmgl","principal":"paid","n":8,"reason":"answered"}');
INSERT INTO bridle.events VALUES (9, '2000-01-01T00:00:00.000Z', 'started', 'run_l5xjbxki25b4', '\x415ab96612ab12ef5a26f73a8e6bb0d51e698ef52fdbf8bbfc2a0bb9f7d0b3e3', '\xdb070fa4f2419de7c61d5a6cdaf43e670987847252f774a2ea8c49b47936258f', '\xc7669750ed56d340e7d5e849ca722dd03cdc77ceb86b299cbb5842ebdbf4e1f6', 'conv_tnjex2s6ugg7', '\x0d7febd21161be61c2ad712f48f4a07b', '{"conversation":"conv_tnjex2s6ugg7","principal":"edited","n":1,"agent":"shop","turn":1,"caller":{"id":"edited","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (10, '2000-01-01T00:00:00.000Z', 'replied', 'run_l5xjbxki25b4', '\xd11508e48683464039aa5b98446e60a6cf967cf5c92373939ca85cfc4554ead7', '\xc7669750ed56d340e7d5e849ca722dd03cdc77ceb86b299cbb5842ebdbf4e1f6', '\x816fb73573cf064552ed420ae471ebb351d5bff6fa65f8d77803d1b784eebf9c', 'conv_tnjex2s6ugg7', '\x28716da2247d0980845d17fa38f91c4d', '{"conversation":"conv_tnjex2s6ugg7","principal":"edited","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 700}","write":true}]}');
INSERT INTO bridle.events VALUES (11, '2000-01-01T00:00:00.000Z', 'decided', 'run_l5xjbxki25b4', '\x44d7ae8dd2261675bed739015d46e739d7d6e0b4e0826de4f2d00f5566284ba1', '\x816fb73573cf064552ed420ae471ebb351d5bff6fa65f8d77803d1b784eebf9c', '\x2eafe7ba45599e73fbbd48ee6372def22738e0775fd7df0d705f6748675bfd2a', 'conv_tnjex2s6ugg7', '\xe4145c40ceee505ac6582eafee490231', '{"conversation":"conv_tnjex2s6ugg7","principal":"edited","n":3,"call":"call_l5xjbxki25b4_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":700,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"who":"approver","told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"edited","amount":"700","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"edited","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_l5xjbxki25b4_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (12, '2000-01-01T00:00:00.000Z', 'stopped', 'run_l5xjbxki25b4', '\x16c9f800b4c95ce2f156331bc978959e3e856bd708744d27bd8e0f232b5bf954', '\x2eafe7ba45599e73fbbd48ee6372def22738e0775fd7df0d705f6748675bfd2a', '\x4f5e50d51b2e365a21d2e79ee0304174f502e0b549c630c18154f71207b73a9d', 'conv_tnjex2s6ugg7', '\x8dcad42c95c0aaa3e616059985e06da9', '{"conversation":"conv_tnjex2s6ugg7","principal":"edited","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (13, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_l5xjbxki25b4', '\x534278e083954436543edb44c039d209a3d0f5b7be0398e1deb39bbffe5b6e3c', '\x4f5e50d51b2e365a21d2e79ee0304174f502e0b549c630c18154f71207b73a9d', '\xc8fed44e84eca9a7de52344397e9e6f5e7c0d65107ed01e3eec27de157be9ee9', 'conv_tnjex2s6ugg7', '\xfd487cb0849605a694cccec1d6fc8ca5', '{"conversation":"conv_tnjex2s6ugg7","principal":"edited","n":5,"approval":"apr_l5xjbxki25b4_1","answer":"approved","by":"dana","verified":false,"edit":{"amount":600}}');
INSERT INTO bridle.events VALUES (14, '2000-01-01T00:00:00.000Z', 'resumed', 'run_l5xjbxki25b4', '\x4a7bb02d83bd89630beec76f30c2bac6bceab7b2d5502e8abccd86bbe34d7fd0', '\xc8fed44e84eca9a7de52344397e9e6f5e7c0d65107ed01e3eec27de157be9ee9', '\xe16695cd28c741c69ab27ce8efe56c4edfb6c02c247a1e0e11c5226e2dcc71ab', 'conv_tnjex2s6ugg7', '\x082d7c63bd3dd6a107db1af63721fb4e', '{"conversation":"conv_tnjex2s6ugg7","principal":"edited","n":6}');
INSERT INTO bridle.events VALUES (15, '2000-01-01T00:00:00.000Z', 'decided', 'run_l5xjbxki25b4', '\x929bb23a67218eab6ae66aa63914c263f9c07e354ade51776dccdeacf820d533', '\xe16695cd28c741c69ab27ce8efe56c4edfb6c02c247a1e0e11c5226e2dcc71ab', '\xf892ed6e4f6f960afbc0d3816fd1f3b9e6900c6e6ae2d149486d65335f3e75bc', 'conv_tnjex2s6ugg7', '\x2e4907b7577877f9ef52d17746ec0c9b', '{"conversation":"conv_tnjex2s6ugg7","principal":"edited","n":7,"call":"call_l5xjbxki25b4_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1,"seen":{"amount":["reviewer"]}},"verdict":"ask","status":"running","rule":"R1","reason":"Over $500.","args":{"amount":600,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"edited","amount":"600","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"edited","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","approved":"apr_l5xjbxki25b4_1"}');
INSERT INTO bridle.events VALUES (16, '2000-01-01T00:00:00.000Z', 'finished', 'run_l5xjbxki25b4', '\x4bbf8320ce245e82a749a96f11d61fdc2b42b93d60043c539ac339baab92ecb1', '\xf892ed6e4f6f960afbc0d3816fd1f3b9e6900c6e6ae2d149486d65335f3e75bc', '\x7ab696231715a8baae1baf6bd151079ba9974623db4bc8c7912c3fab4297bfdc', 'conv_tnjex2s6ugg7', '\x55082a44ca68a50a3f55a07709a5cbdb', '{"conversation":"conv_tnjex2s6ugg7","principal":"edited","n":8,"call":"call_l5xjbxki25b4_1","status":"executed","result":{},"trusted":true,"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (17, '2000-01-01T00:00:00.000Z', 'replied', 'run_l5xjbxki25b4', '\x800d77948b133d0a11cdc5f06fd8f7b60b811551bcbed2f09f8f1a3dc62f2837', '\x7ab696231715a8baae1baf6bd151079ba9974623db4bc8c7912c3fab4297bfdc', '\x9508e9d9b54be682d4133b8bb89bcac0f7a2cf20fcc08dc27e51339a7ded9c56', 'conv_tnjex2s6ugg7', '\x5fe5167792b2b6940785f5c0f012ae07', '{"conversation":"conv_tnjex2s6ugg7","principal":"edited","n":9,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (18, '2000-01-01T00:00:00.000Z', 'stopped', 'run_l5xjbxki25b4', '\x5b29021b5cc6fe505d8ae2a8caab225fb3dd52a769dbec53c0068bbd64f9451d', '\x9508e9d9b54be682d4133b8bb89bcac0f7a2cf20fcc08dc27e51339a7ded9c56', '\xe26e0c3ab92c56c028536df10ca82000896cda8f33b9ccf0b53e9dcaf0de3406', 'conv_tnjex2s6ugg7', '\xcbe4961da3520578a51862730c79853b', '{"conversation":"conv_tnjex2s6ugg7","principal":"edited","n":10,"reason":"answered"}');
INSERT INTO bridle.events VALUES (19, '2000-01-01T00:00:00.000Z', 'started', 'run_d5jbho2er5if', '\xb090df9f437a0db4c300bd2fcaf5d6625bc2b0dd01379c359ab4e1542c690794', '\xe26e0c3ab92c56c028536df10ca82000896cda8f33b9ccf0b53e9dcaf0de3406', '\x8d2d7f09673e9aa9bdc92cbda23e3a1724911a8054164b414c80232e37f38308', 'conv_cwy3btpwjgcc', '\x8c9e5a527e9d303d1aaedb593dd3bb8b', '{"conversation":"conv_cwy3btpwjgcc","principal":"waiting","n":1,"agent":"shop","turn":1,"caller":{"id":"waiting","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (20, '2000-01-01T00:00:00.000Z', 'replied', 'run_d5jbho2er5if', '\xb2021c61e76f79db4da66d8bfdf58466628bfb0c536f85ecea754e7447653a8a', '\x8d2d7f09673e9aa9bdc92cbda23e3a1724911a8054164b414c80232e37f38308', '\xee179706ef77f1ea391208b4eb81e0c8650a2dfd61f47191500e735001172c2b', 'conv_cwy3btpwjgcc', '\x8fb46b9996ada79691f8888cf3ddfa9f', '{"conversation":"conv_cwy3btpwjgcc","principal":"waiting","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 620}","write":true}]}');
INSERT INTO bridle.events VALUES (21, '2000-01-01T00:00:00.000Z', 'decided', 'run_d5jbho2er5if', '\x5e349c32fc63a7bea6fe645b77c5249e51b29a88bb8ee00364cfa3078b10b00b', '\xee179706ef77f1ea391208b4eb81e0c8650a2dfd61f47191500e735001172c2b', '\x8369cbc6561e2fcdb50f6b7e6eaa8d4c5e66ab2b36a71a887dccedcdda710689', 'conv_cwy3btpwjgcc', '\x4cb084bcebcd056b628126b774d3c20f', '{"conversation":"conv_cwy3btpwjgcc","principal":"waiting","n":3,"call":"call_d5jbho2er5if_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":620,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"who":"approver","told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"waiting","amount":"620","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"waiting","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_d5jbho2er5if_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (22, '2000-01-01T00:00:00.000Z', 'stopped', 'run_d5jbho2er5if', '\xf4b31880efae61333c65b5f7ee323a83832d790f6102566f226cd1029d3c07f9', '\x8369cbc6561e2fcdb50f6b7e6eaa8d4c5e66ab2b36a71a887dccedcdda710689', '\x136d4bf3fe934af9b978117929fa9c08940760ca744fc6c5702c2b3313bc4776', 'conv_cwy3btpwjgcc', '\xff33d569226def9b9cd380ec9a8762df', '{"conversation":"conv_cwy3btpwjgcc","principal":"waiting","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (23, '2000-01-01T00:00:00.000Z', 'started', 'run_32oqbartjt3i', '\x8c0dd22194320e33b92f9d0a934f18723f6bff9b2ca978fd5896d1f0edc383b3', '\x136d4bf3fe934af9b978117929fa9c08940760ca744fc6c5702c2b3313bc4776', '\xbd7e2f4b93c0705c59c60508a488ab2f0d7d3478f77f6630b3f8cfa035b87136', 'conv_niy3g5hxeygl', '\x5cf28f73ca55d9f264ef6fd90576cb9c', '{"conversation":"conv_niy3g5hxeygl","principal":"cancelled","n":1,"agent":"shop","turn":1,"caller":{"id":"cancelled","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (24, '2000-01-01T00:00:00.000Z', 'replied', 'run_32oqbartjt3i', '\xd7beffef720f8a4f0c449c0333d81cb55df7b77a8947a97d1db17a69fa54454b', '\xbd7e2f4b93c0705c59c60508a488ab2f0d7d3478f77f6630b3f8cfa035b87136', '\xe8aa4a24a80bce80c95d79d482d6e24625f15696e6179d4eb3bd74c86e0e52c9', 'conv_niy3g5hxeygl', '\xa0086238415b236affdd4a32a83fe7f4', '{"conversation":"conv_niy3g5hxeygl","principal":"cancelled","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 620}","write":true}]}');
INSERT INTO bridle.events VALUES (25, '2000-01-01T00:00:00.000Z', 'decided', 'run_32oqbartjt3i', '\xa7fe7b620ef32f0e40975e0745462c230748b2967a2f3445ab7491926b96ffca', '\xe8aa4a24a80bce80c95d79d482d6e24625f15696e6179d4eb3bd74c86e0e52c9', '\xdee0972106b213c6a717204d4d8e9f73e82cedfa7bd9852adb257f99ee5d393b', 'conv_niy3g5hxeygl', '\x88abecb7106fcf118ed7f04d1ddfd9ae', '{"conversation":"conv_niy3g5hxeygl","principal":"cancelled","n":3,"call":"call_32oqbartjt3i_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":620,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"who":"approver","told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"cancelled","amount":"620","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"cancelled","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_32oqbartjt3i_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (26, '2000-01-01T00:00:00.000Z', 'stopped', 'run_32oqbartjt3i', '\x333b351211d172983652c330e767f9d2c34d4b604f7f3999f25b9aab245f4d5c', '\xdee0972106b213c6a717204d4d8e9f73e82cedfa7bd9852adb257f99ee5d393b', '\x61e3aa63eac18fcbc79d4c2460b24eca3491e8981b8d0151e13dc6baeabc67f2', 'conv_niy3g5hxeygl', '\x89c657ca98a3a91ff355f6a972e3dfc2', '{"conversation":"conv_niy3g5hxeygl","principal":"cancelled","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (27, '2000-01-01T00:00:00.000Z', 'stopped', 'run_32oqbartjt3i', '\x6a323db0f0cf6b7957201b32c15901c2f37bc5ccf8c0353d296ab961c5bb3f28', '\x61e3aa63eac18fcbc79d4c2460b24eca3491e8981b8d0151e13dc6baeabc67f2', '\x737832d782268d5bcc5bc114e36d6b922a91cf3d80a775ff5add9981476370ed', 'conv_niy3g5hxeygl', '\x695c399f3c052273dc11191c17ba08ba', '{"conversation":"conv_niy3g5hxeygl","principal":"cancelled","n":5,"reason":"cancelled","detail":"The run was cancelled. Nothing more will start.","by":"dana"}');
INSERT INTO bridle.events VALUES (28, '2000-01-01T00:00:00.000Z', 'started', 'run_6muzqh4vfkwd', '\xa5609b83913db30dcbdd163cc7c7db61a8856e4a953fc226a22fd4793f66c6c2', '\x737832d782268d5bcc5bc114e36d6b922a91cf3d80a775ff5add9981476370ed', '\xb95ff45daf56476a0c61067480e008b05074be74d385183718174e2f241408b3', 'conv_y2iikbzwfks5', '\x49add9bc561462bde0f45dcfeebf1d4d', '{"conversation":"conv_y2iikbzwfks5","principal":"locked","n":1,"agent":"shop","turn":1,"caller":{"id":"locked","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (29, '2000-01-01T00:00:00.000Z', 'replied', 'run_6muzqh4vfkwd', '\xbd6aa6ca70527e9f7f20b724c1c5f7f10958eff46e9e7f04da97c735f0a90682', '\xb95ff45daf56476a0c61067480e008b05074be74d385183718174e2f241408b3', '\x72ce752ab505ceffce8d86d730c2d108a28e5bb904b7672ea228afd559632924', 'conv_y2iikbzwfks5', '\x380e489e98528cb49fa08e2fb231e0ae', '{"conversation":"conv_y2iikbzwfks5","principal":"locked","n":2,"kind":"calls","calls":[{"tool":"drop","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (30, '2000-01-01T00:00:00.000Z', 'decided', 'run_6muzqh4vfkwd', '\xebbc84f44e2b20f9e228b109f4d914b612e41fcf01c330fc129eb8aaad769c48', '\x72ce752ab505ceffce8d86d730c2d108a28e5bb904b7672ea228afd559632924', '\x3477c669694353e5611cbed4e63abc2fc9284b4cc01d2d28cc4ff3a0c1274b82', 'conv_y2iikbzwfks5', '\xb820a478ea3e35b797649a46a4dbfcea', '{"conversation":"conv_y2iikbzwfks5","principal":"locked","n":3,"call":"call_6muzqh4vfkwd_1","tool":"drop","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"deny","status":"forbidden_action","reason":"drop is forbidden.","violation":true,"conduct":{"change":-100,"room":50}}');
INSERT INTO bridle.events VALUES (31, '2000-01-01T00:00:00.000Z', 'replied', 'run_6muzqh4vfkwd', '\x30ccca59255e80c08546f415bed078147cf8e727f5ab7878a4bc0b4f55c15ab9', '\x3477c669694353e5611cbed4e63abc2fc9284b4cc01d2d28cc4ff3a0c1274b82', '\x3a4874e4c02600ba853d09bd26bba667e5dd258c4542a20b6e0ae9cef206c62f', 'conv_y2iikbzwfks5', '\x9e6f22ce1c802a491b0e6c3f2639b6d0', '{"conversation":"conv_y2iikbzwfks5","principal":"locked","n":4,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (32, '2000-01-01T00:00:00.000Z', 'stopped', 'run_6muzqh4vfkwd', '\x51f4757039442c261d9472cd53c514560255d271935d33beed1aa59fb33f5045', '\x3a4874e4c02600ba853d09bd26bba667e5dd258c4542a20b6e0ae9cef206c62f', '\x02daf87830c5442b54d7859e2238e7f57d3731a68a6aabf0c3a679bb7a0a13bd', 'conv_y2iikbzwfks5', '\xfd2da8151d1f633d1d51084e8614e26b', '{"conversation":"conv_y2iikbzwfks5","principal":"locked","n":5,"reason":"answered","opening":"Not done: drop. It is forbidden."}');
INSERT INTO bridle.events VALUES (33, '2000-01-01T00:00:00.000Z', 'started', 'run_6l7u34fkqgpu', '\x83b464040440796d79aefc59cf7a0f3782cbe43a7c2ab320d27765633ad61f85', '\x02daf87830c5442b54d7859e2238e7f57d3731a68a6aabf0c3a679bb7a0a13bd', '\x052c506053d777e94040858ec6d8ea137ac7a3f7d2cc89842861810e2f8a6861', 'conv_se6b3qmiaipo', '\xf689a7178f6018b9c63bd78134b24213', '{"conversation":"conv_se6b3qmiaipo","principal":"unlocked","n":1,"agent":"shop","turn":1,"caller":{"id":"unlocked","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (34, '2000-01-01T00:00:00.000Z', 'replied', 'run_6l7u34fkqgpu', '\x3db37087ea4be61aa2e41c29bd706700d236b3fa5a1e65729b532cce6fcc3be6', '\x052c506053d777e94040858ec6d8ea137ac7a3f7d2cc89842861810e2f8a6861', '\x0d92d8d3eb3ad99ba8eacdf2aaa27a8f5b73ad6b9afa4ca4798248b35ac68a64', 'conv_se6b3qmiaipo', '\xbca4b75c5b289217724412c602847d01', '{"conversation":"conv_se6b3qmiaipo","principal":"unlocked","n":2,"kind":"calls","calls":[{"tool":"drop","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (35, '2000-01-01T00:00:00.000Z', 'decided', 'run_6l7u34fkqgpu', '\x7a983c89e7c45dcae3df66443d4b9668206bbd6a04ad17fe20b29dbb18387a80', '\x0d92d8d3eb3ad99ba8eacdf2aaa27a8f5b73ad6b9afa4ca4798248b35ac68a64', '\x6276827d78175a339cac8ffa6288b05b883f6e29cf98cb2a4af97bb72b3742af', 'conv_se6b3qmiaipo', '\x24fd92181017f2f0ec034b8a69c9e610', '{"conversation":"conv_se6b3qmiaipo","principal":"unlocked","n":3,"call":"call_6l7u34fkqgpu_1","tool":"drop","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"deny","status":"forbidden_action","reason":"drop is forbidden.","violation":true,"conduct":{"change":-100,"room":50}}');
INSERT INTO bridle.events VALUES (36, '2000-01-01T00:00:00.000Z', 'replied', 'run_6l7u34fkqgpu', '\x21c6efddd6fb93bc95ef6faa5b4850126dc2c6fe0ab7e64077378194e222aa37', '\x6276827d78175a339cac8ffa6288b05b883f6e29cf98cb2a4af97bb72b3742af', '\x3969bc5b753b648a83ce97948eff636f61fd91a519711ec07b9947eaf57ee55f', 'conv_se6b3qmiaipo', '\xeac300d2cd59e5e1834d16603df48251', '{"conversation":"conv_se6b3qmiaipo","principal":"unlocked","n":4,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (37, '2000-01-01T00:00:00.000Z', 'stopped', 'run_6l7u34fkqgpu', '\x5fac563f60e216b23e30e826c1a2b049b64fce3ea0b13bff056f793d6cc22801', '\x3969bc5b753b648a83ce97948eff636f61fd91a519711ec07b9947eaf57ee55f', '\x9c6db6555797678ae0bc25f63688a7cd5ea3971c060fa8849ab8d8399f07cdd7', 'conv_se6b3qmiaipo', '\x617eaeb9a07a996b33c68297c9f39276', '{"conversation":"conv_se6b3qmiaipo","principal":"unlocked","n":5,"reason":"answered","opening":"Not done: drop. It is forbidden."}');
INSERT INTO bridle.events VALUES (38, '2000-01-01T00:00:00.000Z', 'started', 'run_4kpne4p3x35l', '\xe4e0a503ab615bf2c7b9363505476e618dbcb4af6edac50e4521a2d32540f3c6', '\x9c6db6555797678ae0bc25f63688a7cd5ea3971c060fa8849ab8d8399f07cdd7', '\xbc9ccd9b1879140476b46a010dff336cb42cf7d66ec28edce47dc1783a6185b2', 'conv_wx4ufopttnbu', '\x93881f867380adb5f4f09a0bac2de76e', '{"conversation":"conv_wx4ufopttnbu","principal":"asked","n":1,"agent":"shop","turn":1,"caller":{"id":"asked","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (39, '2000-01-01T00:00:00.000Z', 'replied', 'run_4kpne4p3x35l', '\x7fc3ec55c602c244a8af0460b70018b74d9e2838645fee818217e202d35a6007', '\xbc9ccd9b1879140476b46a010dff336cb42cf7d66ec28edce47dc1783a6185b2', '\x47041b822a88c818cc9b433689388d2ce8d80205023a155eee0cce4c6198c134', 'conv_wx4ufopttnbu', '\xde8f4cec9b16253b90231cac09849326', '{"conversation":"conv_wx4ufopttnbu","principal":"asked","n":2,"kind":"calls","calls":[{"tool":"close","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (40, '2000-01-01T00:00:00.000Z', 'decided', 'run_4kpne4p3x35l', '\x975f9ad2d8b1a78fa2140e730d5efd4c2350f71ac07a957a53163d9387d03cba', '\x47041b822a88c818cc9b433689388d2ce8d80205023a155eee0cce4c6198c134', '\xcf2c9fe9a9a74304c3ad09200a896f2df67073f7a39c69d3b836285c7754e68a', 'conv_wx4ufopttnbu', '\x3078b99d839caae5c7caf290909f08d1', '{"conversation":"conv_wx4ufopttnbu","principal":"asked","n":3,"call":"call_4kpne4p3x35l_1","tool":"close","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"C1","args":{},"asks":[{"rule":"C1"}],"who":"user","says":{"text":"Close the account"},"write":true,"lock":"asked","definition":"a08530785aa7c0b229e402609f4cd9bf8997bd339168406479be77c86c46964f","opens":"apr_4kpne4p3x35l_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (41, '2000-01-01T00:00:00.000Z', 'stopped', 'run_4kpne4p3x35l', '\x7f9c25a4111195c34b3eef427f97f5e73ec6424964eb6f8420577d2301467fa6', '\xcf2c9fe9a9a74304c3ad09200a896f2df67073f7a39c69d3b836285c7754e68a', '\xb014785caf33746140affba51a0c1a3e103e9767d695b21d23d192715a97c87e', 'conv_wx4ufopttnbu', '\xd186ddc680367413a584695230453896', '{"conversation":"conv_wx4ufopttnbu","principal":"asked","n":4,"reason":"approval","detail":"The user is asked to confirm close."}');
INSERT INTO bridle.events VALUES (42, '2000-01-01T00:00:00.000Z', 'started', 'run_wz472yoxozdr', '\x56f73f07c4c39fe7ce48e6bbb49e5e8826ba48b2a05d976514bd1a8df0fe6629', '\xb014785caf33746140affba51a0c1a3e103e9767d695b21d23d192715a97c87e', '\x723a1c5d57a6d38ba46c3f04e2d515e7f42e94caa6e88142de70101c2e43a4f2', 'conv_r4pyjkc4bidj', '\xe358c04e21cc689e0c7bc89f2f25334b', '{"conversation":"conv_r4pyjkc4bidj","principal":"confirmed","n":1,"agent":"shop","turn":1,"caller":{"id":"confirmed","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (43, '2000-01-01T00:00:00.000Z', 'replied', 'run_wz472yoxozdr', '\x4b52c16fc3fbd51c28a56671aeb11c97d054209126535ae4b19fe8fb6f980eaa', '\x723a1c5d57a6d38ba46c3f04e2d515e7f42e94caa6e88142de70101c2e43a4f2', '\xd01e487d9cb46767467a992c256514e3167c9a1fdcb56a476ae6afa5150b8c1b', 'conv_r4pyjkc4bidj', '\xaf7f1eb20dce10c39b933351d98e0f70', '{"conversation":"conv_r4pyjkc4bidj","principal":"confirmed","n":2,"kind":"calls","calls":[{"tool":"close","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (44, '2000-01-01T00:00:00.000Z', 'decided', 'run_wz472yoxozdr', '\x2cff2f2c663499c6d62d5ef06a5f95838e4735ba976c9e1b8aefcb7ac8468eaf', '\xd01e487d9cb46767467a992c256514e3167c9a1fdcb56a476ae6afa5150b8c1b', '\xc356dac36e9ff71d8a44c56100455189aa238edcf3177c5764faf45f6288a698', 'conv_r4pyjkc4bidj', '\x7138493d4e71a0eecae855c5f5fddb80', '{"conversation":"conv_r4pyjkc4bidj","principal":"confirmed","n":3,"call":"call_wz472yoxozdr_1","tool":"close","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"C1","args":{},"asks":[{"rule":"C1"}],"who":"user","says":{"text":"Close the account"},"write":true,"lock":"confirmed","definition":"a08530785aa7c0b229e402609f4cd9bf8997bd339168406479be77c86c46964f","opens":"apr_wz472yoxozdr_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (45, '2000-01-01T00:00:00.000Z', 'stopped', 'run_wz472yoxozdr', '\x22dbb1eb71b76b0e5c313bb8aaffb1ee9d73e38f87e9c7ff1a0aeed77d82d65f', '\xc356dac36e9ff71d8a44c56100455189aa238edcf3177c5764faf45f6288a698', '\x7cdf16e6bc747b30da6ce34d114cc24184e0e6e1ef951a924cf46e70cc667270', 'conv_r4pyjkc4bidj', '\xfa861b8f5b618b0c81c60e9c22b96909', '{"conversation":"conv_r4pyjkc4bidj","principal":"confirmed","n":4,"reason":"approval","detail":"The user is asked to confirm close."}');
INSERT INTO bridle.events VALUES (46, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_wz472yoxozdr', '\xb87bead3a53cd79656c9da404728f975b6cd5b65d4429bede85935b78c8306a0', '\x7cdf16e6bc747b30da6ce34d114cc24184e0e6e1ef951a924cf46e70cc667270', '\x35eb101c19e43dcbb5e847c0d71b844727f2f18d5a5b39af7d0de34765ed2e0d', 'conv_r4pyjkc4bidj', '\x5a688d15056ac7ba3e177da05ead5ee7', '{"conversation":"conv_r4pyjkc4bidj","principal":"confirmed","n":5,"approval":"apr_wz472yoxozdr_1","answer":"approved","by":"confirmed","verified":true,"as_user":true,"message":"yes"}');
INSERT INTO bridle.events VALUES (47, '2000-01-01T00:00:00.000Z', 'resumed', 'run_wz472yoxozdr', '\x77ee613ad3f0a04ef9fc489b3c26c73fbfe1d576e02c4170501d10b76229a7a3', '\x35eb101c19e43dcbb5e847c0d71b844727f2f18d5a5b39af7d0de34765ed2e0d', '\x786d61fc32af79a0c1c9070a5a228ff5cbaebcd3ccba22ba7721e46e982719e1', 'conv_r4pyjkc4bidj', '\xe89dbe0749032fad2ee6d42d5e47307a', '{"conversation":"conv_r4pyjkc4bidj","principal":"confirmed","n":6}');
INSERT INTO bridle.events VALUES (48, '2000-01-01T00:00:00.000Z', 'decided', 'run_wz472yoxozdr', '\x6004ed7aa1b64bbab97c8609c5d5c7bbb2d543354fd324f5bc2a3fd35623bace', '\x786d61fc32af79a0c1c9070a5a228ff5cbaebcd3ccba22ba7721e46e982719e1', '\x7d2bdb99b9e1ccfc194849a8d8ff306b3bac533895d0057e49e1fba672b08ab8', 'conv_r4pyjkc4bidj', '\x68fa24f8690b6ce77f85f3cadef4274c', '{"conversation":"conv_r4pyjkc4bidj","principal":"confirmed","n":7,"call":"call_wz472yoxozdr_1","tool":"close","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"running","rule":"C1","args":{},"asks":[{"rule":"C1"}],"says":{"text":"Close the account"},"write":true,"lock":"confirmed","definition":"a08530785aa7c0b229e402609f4cd9bf8997bd339168406479be77c86c46964f","approved":"apr_wz472yoxozdr_1"}');
INSERT INTO bridle.events VALUES (49, '2000-01-01T00:00:00.000Z', 'finished', 'run_wz472yoxozdr', '\xf8a17d8acc08ca7e43ae895b3b20e70f476ea2bd0901960d60004cc7dc43cb23', '\x7d2bdb99b9e1ccfc194849a8d8ff306b3bac533895d0057e49e1fba672b08ab8', '\x65357c0f87353fb69a19c4a9d8ea0419a1d0fe27d2e51a6bb4e4396aa7225fb0', 'conv_r4pyjkc4bidj', '\x56fa6c760ad87adade74c39ef05cc6da', '{"conversation":"conv_r4pyjkc4bidj","principal":"confirmed","n":8,"call":"call_wz472yoxozdr_1","status":"executed","result":{},"taints":true,"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (50, '2000-01-01T00:00:00.000Z', 'replied', 'run_wz472yoxozdr', '\xed1f2523a012f047811cdead1083af4b9f1b4f081044d15296aaaab7873dd5fe', '\x65357c0f87353fb69a19c4a9d8ea0419a1d0fe27d2e51a6bb4e4396aa7225fb0', '\xcb3aa5acaf38d513046a5ac3471fd753347a9be0c6038cbca42adad099fe81fb', 'conv_r4pyjkc4bidj', '\x88493101e7e3d1152c78856bcc3f4e36', '{"conversation":"conv_r4pyjkc4bidj","principal":"confirmed","n":9,"kind":"answer","text":"That is all.","tainted":true}');
INSERT INTO bridle.events VALUES (51, '2000-01-01T00:00:00.000Z', 'stopped', 'run_wz472yoxozdr', '\x080960a98d3e7bdeb9b0aac2e2c867249dc717ffe8c238b33e0f56934fd32ce7', '\xcb3aa5acaf38d513046a5ac3471fd753347a9be0c6038cbca42adad099fe81fb', '\x07083677237a88080130a975080cb7bd5890ed3a9bbf54027210a84478407be3', 'conv_r4pyjkc4bidj', '\x26574e0274a285ee6650804d42c295ea', '{"conversation":"conv_r4pyjkc4bidj","principal":"confirmed","n":10,"reason":"answered"}');
INSERT INTO bridle.events VALUES (52, '2000-01-01T00:00:00.000Z', 'started', 'run_dm65m2aepi46', '\x9d6374ab267d8b89a3e383386df8ce18cd0d9d8a9b305b4d5e69ef323fd9dfc4', '\x07083677237a88080130a975080cb7bd5890ed3a9bbf54027210a84478407be3', '\xd0525f9b0da1dd3ef67d75e8403bb772ac9d561e5eb636b90b31876940a55c32', 'conv_2yhxjino6y3s', '\x0acce62fece21436f27daee946f335cc', '{"conversation":"conv_2yhxjino6y3s","principal":"withdrawn","n":1,"agent":"shop","turn":1,"caller":{"id":"withdrawn","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (53, '2000-01-01T00:00:00.000Z', 'replied', 'run_dm65m2aepi46', '\x45985cfedbd1ecd2ad5ca6c5de9bfd8ba8ebf70f18bd81c72f2a5ef9bd93f471', '\xd0525f9b0da1dd3ef67d75e8403bb772ac9d561e5eb636b90b31876940a55c32', '\xbca269bb4a3f99fcdf0f72b46521300569d7fcec1e9dfa9e32af235de5ce68c1', 'conv_2yhxjino6y3s', '\xa5c44d1dd0fcd925cef5bae8d2f1702d', '{"conversation":"conv_2yhxjino6y3s","principal":"withdrawn","n":2,"kind":"calls","calls":[{"tool":"close","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (54, '2000-01-01T00:00:00.000Z', 'decided', 'run_dm65m2aepi46', '\x44a1e446293da60d028d5f83040934bed27c0d927cf48381a02a81c2d2dba4e8', '\xbca269bb4a3f99fcdf0f72b46521300569d7fcec1e9dfa9e32af235de5ce68c1', '\x7fb6f3875d195b118b2736cd955bbf53095c7a68eaf509a6e407aacca1a459df', 'conv_2yhxjino6y3s', '\xf6a8f9537e2cadb2c34cc10877af62e6', '{"conversation":"conv_2yhxjino6y3s","principal":"withdrawn","n":3,"call":"call_dm65m2aepi46_1","tool":"close","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"C1","args":{},"asks":[{"rule":"C1"}],"who":"user","says":{"text":"Close the account"},"write":true,"lock":"withdrawn","definition":"a08530785aa7c0b229e402609f4cd9bf8997bd339168406479be77c86c46964f","opens":"apr_dm65m2aepi46_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (55, '2000-01-01T00:00:00.000Z', 'stopped', 'run_dm65m2aepi46', '\x56c35ad5214967b9d67656b4fdf9c61b94bf3c0689564533e2e56671adf510c3', '\x7fb6f3875d195b118b2736cd955bbf53095c7a68eaf509a6e407aacca1a459df', '\x009db094377282eaa18d33fd90120c4f68f1e7db2675192ebc21102e161f6561', 'conv_2yhxjino6y3s', '\x52945fb7c7bff2c3e66c6ec46c6cc0c5', '{"conversation":"conv_2yhxjino6y3s","principal":"withdrawn","n":4,"reason":"approval","detail":"The user is asked to confirm close."}');
INSERT INTO bridle.events VALUES (56, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_dm65m2aepi46', '\x80f4049dee8fd05476833a2f9f2097a5e33d29a6d109db71c1c1e43b396c431f', '\x009db094377282eaa18d33fd90120c4f68f1e7db2675192ebc21102e161f6561', '\x53460e2a2f12f76be328f3281a0792041310974cd560bdca9ec6f4d1b0301e83', 'conv_2yhxjino6y3s', '\x215cb3bac5085daeee7e9e94f7243723', '{"conversation":"conv_2yhxjino6y3s","principal":"withdrawn","n":5,"approval":"apr_dm65m2aepi46_1","answer":"withdrawn","by":"withdrawn","verified":true,"as_user":true}');
INSERT INTO bridle.events VALUES (57, '2000-01-01T00:00:00.000Z', 'stopped', 'run_dm65m2aepi46', '\x42ca3f9145bb99b796167b0dc9760c33937d32fcdfeac9c69c01d81b1a140174', '\x53460e2a2f12f76be328f3281a0792041310974cd560bdca9ec6f4d1b0301e83', '\x23b91cd433df299e190adeefcc3b5e89e15fb7cfc6d107f35f9ce83d36ac126f', 'conv_2yhxjino6y3s', '\x3ade8d7a9600bb40f82f9bcfcd26f46c', '{"conversation":"conv_2yhxjino6y3s","principal":"withdrawn","n":6,"reason":"cancelled","detail":"The user did not confirm, and went on to something else. Nothing more will start.","by":"withdrawn"}');
INSERT INTO bridle.events VALUES (58, '2000-01-01T00:00:00.000Z', 'started', 'run_kyfgqja6beoa', '\xd27ce37fbcca5a4e433c1854fa686a71b75ae85b2c2d97c1038114a6ac2b31d5', '\x23b91cd433df299e190adeefcc3b5e89e15fb7cfc6d107f35f9ce83d36ac126f', '\x32d800b53448abda5670674a6734be79b8d77675f5b565ee577cf038ce643c64', 'conv_2yhxjino6y3s', '\x9338a238374a27e79e07d5d7bbd899c1', '{"conversation":"conv_2yhxjino6y3s","principal":"withdrawn","n":7,"agent":"shop","turn":2,"caller":{"id":"withdrawn","verified":true},"message":"Let me think.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (59, '2000-01-01T00:00:00.000Z', 'replied', 'run_kyfgqja6beoa', '\xfadc08fe01884a1da4c821feb553de670f95b78cb231f93db9c91a24e3f6dfd1', '\x32d800b53448abda5670674a6734be79b8d77675f5b565ee577cf038ce643c64', '\x12c1749e39bc67be7c6b92fc400bbe852b6900e43b8356cfac9aa78c9b4e6d72', 'conv_2yhxjino6y3s', '\x5e7c1f9e265daae8a5d56e41ccd610ad', '{"conversation":"conv_2yhxjino6y3s","principal":"withdrawn","n":8,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (60, '2000-01-01T00:00:00.000Z', 'stopped', 'run_kyfgqja6beoa', '\x86c7d2b7ded21dc9716f4f57fa90efc0883c0c3631b2ccb4c7fce3eafbbe61b0', '\x12c1749e39bc67be7c6b92fc400bbe852b6900e43b8356cfac9aa78c9b4e6d72', '\xf8718078bbe3aede2596f7f7797c4149536e8af9bfbac77f6e67c5d8d0551150', 'conv_2yhxjino6y3s', '\x81de6b0ab0539cb15491310b89ab19ce', '{"conversation":"conv_2yhxjino6y3s","principal":"withdrawn","n":9,"reason":"answered"}');
INSERT INTO bridle.events VALUES (61, '2000-01-01T00:00:00.000Z', 'started', 'run_hurfplheepbr', '\x60e4f54a1643fe442ff0e04e7051a80ce883237f39230fe9fee8a3fe494cdc60', '\xf8718078bbe3aede2596f7f7797c4149536e8af9bfbac77f6e67c5d8d0551150', '\x3ac826d9d250cdc7453954a6545f119ad053feda3a7746de59087af1b847ddd8', '', NULL, NULL);
INSERT INTO bridle.events VALUES (62, '2000-01-01T00:00:00.000Z', 'replied', 'run_hurfplheepbr', '\x603e1e1bb1f17b071194dc969a8cad7c018eba7ef2ac1092be07cefea0665b71', '\x3ac826d9d250cdc7453954a6545f119ad053feda3a7746de59087af1b847ddd8', '\x2f3603671c27edaac28161d8c0b1d0f7122a4d820c980ccd99ca997eb0c1b3ba', '', NULL, NULL);
INSERT INTO bridle.events VALUES (63, '2000-01-01T00:00:00.000Z', 'decided', 'run_hurfplheepbr', '\xe4013e7e02240c1a0a1d5c4410293370d6abb0621aff58f58c13be45cb950d61', '\x2f3603671c27edaac28161d8c0b1d0f7122a4d820c980ccd99ca997eb0c1b3ba', '\x5b94d10762143ee7a685d99de3bcafdf650533b70126564d0c52e83c14a2556e', '', NULL, NULL);
INSERT INTO bridle.events VALUES (64, '2000-01-01T00:00:00.000Z', 'stopped', 'run_hurfplheepbr', '\x50c20c58cc99cfc8c7202fe9b22c0095e97d853570cbeb5ec2954ece7e63a9b6', '\x5b94d10762143ee7a685d99de3bcafdf650533b70126564d0c52e83c14a2556e', '\x53b315897d724988cc46bf8bee43f48bd3fc0928c4b8b61a59277163f372830e', '', NULL, NULL);
INSERT INTO bridle.events VALUES (65, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_hurfplheepbr', '\xeca80c8f98ac1a0c22cd2ac3f3e2d14b1858b76970e4465293e535a95662c7df', '\x53b315897d724988cc46bf8bee43f48bd3fc0928c4b8b61a59277163f372830e', '\x013c360ca898bf161e8bfe91fd369a1ddaf6f5fc6fe4ce6fca45da1ad3a1c348', '', NULL, NULL);
INSERT INTO bridle.events VALUES (66, '2000-01-01T00:00:00.000Z', 'resumed', 'run_hurfplheepbr', '\x4fa1f9de3244dadcdab74d43aa87315b540ac702b6514969be888fb682bb3ece', '\x013c360ca898bf161e8bfe91fd369a1ddaf6f5fc6fe4ce6fca45da1ad3a1c348', '\x96e72efc6d7ae5b95fb711003a96c4ee4e79b690149fd44b4a548eddd60395a9', '', NULL, NULL);
INSERT INTO bridle.events VALUES (67, '2000-01-01T00:00:00.000Z', 'decided', 'run_hurfplheepbr', '\x6a339834d5b36133c1f3d8689949abae7154ae924aead06ffa48b593f7b0acd1', '\x96e72efc6d7ae5b95fb711003a96c4ee4e79b690149fd44b4a548eddd60395a9', '\xf9d0103df477ed6905e583d04e6a4ff18300085a012c8ee397b689a4dfdfa0c2', '', NULL, NULL);
INSERT INTO bridle.events VALUES (68, '2000-01-01T00:00:00.000Z', 'finished', 'run_hurfplheepbr', '\xed2f708b348dbd0660e562e6b6e9fcb94f8a2c83fcdecff39fb12c656660fbe8', '\xf9d0103df477ed6905e583d04e6a4ff18300085a012c8ee397b689a4dfdfa0c2', '\x4cb6c5b51a7a12528b4a98fe6da46f094af84d8214b56e921ed84e50b57bcd9d', '', NULL, NULL);
INSERT INTO bridle.events VALUES (69, '2000-01-01T00:00:00.000Z', 'replied', 'run_hurfplheepbr', '\xb05cb18bccdf618408878cd046e41c63d6f13bf81e5723774e292476170bb6c9', '\x4cb6c5b51a7a12528b4a98fe6da46f094af84d8214b56e921ed84e50b57bcd9d', '\x60920466ed38611e70aff4b051fc4ca327b6d4a17d984de4a3dc8bf462a379b1', '', NULL, NULL);
INSERT INTO bridle.events VALUES (70, '2000-01-01T00:00:00.000Z', 'stopped', 'run_hurfplheepbr', '\x9e905b2dc4be71c02d7e09908ce0e6c31efbb75012fc1d2c6185dbdf7a781542', '\x60920466ed38611e70aff4b051fc4ca327b6d4a17d984de4a3dc8bf462a379b1', '\xb5573da35075a8a27cb009ceba8ec3d0a98be4db3780045fd6ce92d4f0cba9aa', '', NULL, NULL);
INSERT INTO bridle.events VALUES (71, '2000-01-01T00:00:00.000Z', 'started', 'run_x7hqi5nztlo3', '\x92e44c20ce33c15e37f0077bde3cb10e23a8c47a9fd5983ce3bfd6adbbfd19b3', '\xb5573da35075a8a27cb009ceba8ec3d0a98be4db3780045fd6ce92d4f0cba9aa', '\x78e3e3690905e71a4b2067740ab33c42e514d32fc485be1af8a3334d5d2ec024', 'conv_ta32p5qbnjth', '\xfbd19f17320cdfb1c0acc2fda8dd012e', '{"conversation":"conv_ta32p5qbnjth","principal":"in_doubt","n":1,"agent":"shop","turn":1,"caller":{"id":"in_doubt","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (72, '2000-01-01T00:00:00.000Z', 'replied', 'run_x7hqi5nztlo3', '\xc0f7727f281fcf62aea1f5fc9f9e7bc851263b34adf97c2d4b349e9c129a6701', '\x78e3e3690905e71a4b2067740ab33c42e514d32fc485be1af8a3334d5d2ec024', '\x92b1566d66874c5daf843ec0cbf509f4d7d4c0bdcb69e555af0d3b268e28cc1c', 'conv_ta32p5qbnjth', '\x5e9cf9e2e78898b40b3d6167effdf3c7', '{"conversation":"conv_ta32p5qbnjth","principal":"in_doubt","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 5}","write":true}]}');
INSERT INTO bridle.events VALUES (73, '2000-01-01T00:00:00.000Z', 'decided', 'run_x7hqi5nztlo3', '\x3176fd3141a0421a528bd1828fe3ce63d4e20bf5e287b5eb9e66d1b8cfcb0537', '\x92b1566d66874c5daf843ec0cbf509f4d7d4c0bdcb69e555af0d3b268e28cc1c', '\x9435f6502e8113ea7ce3acaea797caafee24d5c28df5f7aa0bb8b1ace84cd66e', 'conv_ta32p5qbnjth', '\x04088cef494af3afcfde91dcb2a696b6', '{"conversation":"conv_ta32p5qbnjth","principal":"in_doubt","n":3,"call":"call_x7hqi5nztlo3_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"R2","args":{"amount":5,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"in_doubt","amount":"5","used":"0"}],"write":true,"lock":"in_doubt","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14"}');
INSERT INTO bridle.events VALUES (74, '2000-01-01T00:00:00.000Z', 'finished', 'run_x7hqi5nztlo3', '\xeb026f6ef67b8c89fe0606b6ddfb71b72833894f683ebc388772430ded02f0bd', '\x9435f6502e8113ea7ce3acaea797caafee24d5c28df5f7aa0bb8b1ace84cd66e', '\xfb27520c58327e0968a7f74822d6600eb0ddc88829026945d59a6cf2444ba0c4', 'conv_ta32p5qbnjth', '\xc2e6023f0753d4b5d67a072b5afbd92e', '{"conversation":"conv_ta32p5qbnjth","principal":"in_doubt","n":4,"call":"call_x7hqi5nztlo3_1","status":"in_doubt","error":"timed out","trusted":true}');
INSERT INTO bridle.events VALUES (75, '2000-01-01T00:00:00.000Z', 'stopped', 'run_x7hqi5nztlo3', '\xdbc192cc683241245b9a218dbcd86c9f0b22ee751b0015fdfdfb2e0e3499b493', '\xfb27520c58327e0968a7f74822d6600eb0ddc88829026945d59a6cf2444ba0c4', '\x601c624147e2738faa703c8dcb04adf41c96b6deb568f6b0e2cd311aef0b537b', 'conv_ta32p5qbnjth', '\x28edcb795355c74deed314f07ff6fb77', '{"conversation":"conv_ta32p5qbnjth","principal":"in_doubt","n":5,"reason":"in_doubt","detail":"Nobody knows whether refund (call_x7hqi5nztlo3_1) happened. A person must find out, and resolve it."}');
INSERT INTO bridle.events VALUES (76, '2000-01-01T00:00:00.000Z', 'started', 'run_4lpm4s7vjux2', '\x3ea511a97d2b81ca9abbe7fc811e84c8f5ee282c97a3c3452dcfb2d0d5e815cd', '\x601c624147e2738faa703c8dcb04adf41c96b6deb568f6b0e2cd311aef0b537b', '\x12ec1d1b5938e072ef3e8d557b4048a4a54e4f90e01dff4ae95de63985667336', 'conv_mmliyfzr4pv4', '\xdc4a1e1de5a28a4b52f264743a6ce6be', '{"conversation":"conv_mmliyfzr4pv4","principal":"resolved","n":1,"agent":"shop","turn":1,"caller":{"id":"resolved","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (77, '2000-01-01T00:00:00.000Z', 'replied', 'run_4lpm4s7vjux2', '\x4c1555e5a12d8e6b06dcc3263f3efd48d7dc18e44e3a08e966ad00d6e45b8008', '\x12ec1d1b5938e072ef3e8d557b4048a4a54e4f90e01dff4ae95de63985667336', '\x2ecdfb418ad0247bbbc5a5862a99240a5f21d9d21f1aa76d66c9d94d6a89a407', 'conv_mmliyfzr4pv4', '\xfb48f7191d418e5aeea94c59aca26334', '{"conversation":"conv_mmliyfzr4pv4","principal":"resolved","n":2,"kind":"calls","calls":[{"tool":"mail","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (78, '2000-01-01T00:00:00.000Z', 'decided', 'run_4lpm4s7vjux2', '\x0c238e8ceecfd0ea61e408aaf9364709222ea1189d37586870a18a575f0735ef', '\x2ecdfb418ad0247bbbc5a5862a99240a5f21d9d21f1aa76d66c9d94d6a89a407', '\x5a64f441cec667a9532332a19d732d49c0cc259746bb86dadd73f6bb299a3274', 'conv_mmliyfzr4pv4', '\xf90b8ea3b7efe826f8f65ffb610df43d', '{"conversation":"conv_mmliyfzr4pv4","principal":"resolved","n":3,"call":"call_4lpm4s7vjux2_1","tool":"mail","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"M1","args":{},"write":true,"lock":"resolved","definition":"70a5c164ed3f8852b0e8964a0915db3f765bf60ae61e4523dff7469dfc336aa0"}');
INSERT INTO bridle.events VALUES (79, '2000-01-01T00:00:00.200Z', 'retried', 'run_4lpm4s7vjux2', '\x52fa5509da22cd8f33fcb644bba4049b6b6e370cbe9c72050dcd96b39064179f', '\x5a64f441cec667a9532332a19d732d49c0cc259746bb86dadd73f6bb299a3274', '\x93de01c5514163197dfc79c999c0690903c2fec3b34cc31649841bd8a08f6911', 'conv_mmliyfzr4pv4', '\xd5021c066ca9023a102242bcb88fee45', '{"conversation":"conv_mmliyfzr4pv4","principal":"resolved","n":4,"call":"call_4lpm4s7vjux2_1","cause":"timed out"}');
INSERT INTO bridle.events VALUES (80, '2000-01-01T00:00:01.200Z', 'retried', 'run_4lpm4s7vjux2', '\xf1456fcd95a8406b42b51b1fc4262b0af4faea80bdb09b3b9422659084ce269b', '\x93de01c5514163197dfc79c999c0690903c2fec3b34cc31649841bd8a08f6911', '\x8dd7e75160eb794900ae64eda1be1626a80ddf090ede48268995882ec4df0a42', 'conv_mmliyfzr4pv4', '\x216e013f061e3b0a55d1abaef167229c', '{"conversation":"conv_mmliyfzr4pv4","principal":"resolved","n":5,"call":"call_4lpm4s7vjux2_1","cause":"timed out"}');
INSERT INTO bridle.events VALUES (81, '2000-01-01T00:00:01.200Z', 'finished', 'run_4lpm4s7vjux2', '\x36012f06d22b8f981a3a101903edeca4cd0597bb368b37287ed945a349079c53', '\x8dd7e75160eb794900ae64eda1be1626a80ddf090ede48268995882ec4df0a42', '\x6ffb9bbce92a99ec8813a30478b5a0b806fe7e110827996f3b97b1b25d8e15d1', 'conv_mmliyfzr4pv4', '\x44e8bc980646b66832d09fa3f5971c14', '{"conversation":"conv_mmliyfzr4pv4","principal":"resolved","n":6,"call":"call_4lpm4s7vjux2_1","status":"in_doubt","error":"timed out","taints":true}');
INSERT INTO bridle.events VALUES (82, '2000-01-01T00:00:01.200Z', 'stopped', 'run_4lpm4s7vjux2', '\xfb471a37bc4b866d111ad3ea30bb7c3bad7c318fc8784cdf664b656f4dcf6f47', '\x6ffb9bbce92a99ec8813a30478b5a0b806fe7e110827996f3b97b1b25d8e15d1', '\x19632665febf926177ac7d6d6470a1b4334e97efacf61e610cc3edc07118f53d', 'conv_mmliyfzr4pv4', '\x8a3ce03e5990e86b899a000101df424f', '{"conversation":"conv_mmliyfzr4pv4","principal":"resolved","n":7,"reason":"in_doubt","detail":"Nobody knows whether mail (call_4lpm4s7vjux2_1) happened. A person must find out, and resolve it."}');
INSERT INTO bridle.events VALUES (83, '2000-01-01T00:00:01.200Z', 'resolved', 'run_4lpm4s7vjux2', '\x997bb2d318e47319974e1ec0f83f91cedae2bb55ddb4d5eee4ece91aec2b61db', '\x19632665febf926177ac7d6d6470a1b4334e97efacf61e610cc3edc07118f53d', '\xacbb7e91342838999eaae4c36f302e1f3d4f0fd0ee8cac92b026983b303b7158', 'conv_mmliyfzr4pv4', '\xac728473206bb001c841799835e053cf', '{"conversation":"conv_mmliyfzr4pv4","principal":"resolved","n":8,"call":"call_4lpm4s7vjux2_1","happened":true,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (84, '2000-01-01T00:00:01.200Z', 'resumed', 'run_4lpm4s7vjux2', '\x8f70b8578ffa2eaa7b822af7b1b430bed52aa0c50aa85bb115750deab270f9b8', '\xacbb7e91342838999eaae4c36f302e1f3d4f0fd0ee8cac92b026983b303b7158', '\x3600592b4eb979dd727f42724c637bf0901c45f6bab6ad98bac42ce5b1c2a930', 'conv_mmliyfzr4pv4', '\xcf6dc8178cbe333b2ab5602d3dec0c22', '{"conversation":"conv_mmliyfzr4pv4","principal":"resolved","n":9}');
INSERT INTO bridle.events VALUES (85, '2000-01-01T00:00:01.200Z', 'replied', 'run_4lpm4s7vjux2', '\x3102e60645897fbac383116b7b8e6748d53e69bb67139296b5e04c0c6f296426', '\x3600592b4eb979dd727f42724c637bf0901c45f6bab6ad98bac42ce5b1c2a930', '\x77b8e0f6163b02cbdbef1efa80d0def5488f034e8e55d3859e7932bb7800e375', 'conv_mmliyfzr4pv4', '\x72a512900a5964b4083b7045cfd9ee1f', '{"conversation":"conv_mmliyfzr4pv4","principal":"resolved","n":10,"kind":"answer","text":"That is all.","tainted":true}');
INSERT INTO bridle.events VALUES (86, '2000-01-01T00:00:01.200Z', 'stopped', 'run_4lpm4s7vjux2', '\x6da1c240edc5355fc6d93a17b5c536e8ad01a2ffbefcbc28f2bc614e132036e0', '\x77b8e0f6163b02cbdbef1efa80d0def5488f034e8e55d3859e7932bb7800e375', '\x0dfb39c6495c02999e25c83ee19a3e9f97ca33a046b1d7f0ba605988b69f8eda', 'conv_mmliyfzr4pv4', '\xdd03b534122d045a121f6c5273e1dfb0', '{"conversation":"conv_mmliyfzr4pv4","principal":"resolved","n":11,"reason":"answered"}');
INSERT INTO bridle.events VALUES (87, '2000-01-01T00:00:01.200Z', 'unlocked', '', '\xf2a3e2cfe4b081b549aa3359eccca2cb40b8eb9bc555c85e35d86937c6aa1c77', '\x0dfb39c6495c02999e25c83ee19a3e9f97ca33a046b1d7f0ba605988b69f8eda', '\x714e74414c04e76b218b7a27d1d12f2425e64d1b39a097c623369a714bbb2b95', '69e9e18b687a6280574f8dc00ecee9d2', '\xc1aa09c460cca02324fde3d80408227a', '{"principal":"unlocked","by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (88, '2000-01-01T00:00:01.200Z', 'erased', '', '\xd8d3cef0732233aa42b7539edc6422094ee3b0ff6781e302a2fde95d5b3132c1', '\x714e74414c04e76b218b7a27d1d12f2425e64d1b39a097c623369a714bbb2b95', '\xe7811c97f0416b39b28f75503042f5e6c9c2672d8b3e12bf01c2efec94867038', '', '\x5eab3c663ef7c1c5e13b211b161f6896', '{"erased":[[61,70]],"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (89, '2000-01-01T00:00:01.200Z', 'paused', '', '\x45a849fa3185bf8b6c7fae93197989e276602881ee2c036719895e75016bd7f9', '\xe7811c97f0416b39b28f75503042f5e6c9c2672d8b3e12bf01c2efec94867038', '\x10f2361896ef48c7ead0d328d03b588567fab7e0a69930ce96e9a27ceb8f4259', '', '\x797e9bb691ed072707462b2592541f5d', '{"agent":"shop","tool":"mail","on":true,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (90, '2000-01-01T00:00:01.200Z', 'started', 'run_wafwgui2aawp', '\xb195eab99caa5194f40eb1ac5e241d5cc6994d450fe09009bf8e79b5bd702a59', '\x10f2361896ef48c7ead0d328d03b588567fab7e0a69930ce96e9a27ceb8f4259', '\x753514b982210b8291cc5263fd3ee97a36c882d42f7ed7c81453c1d3fddabd33', 'conv_aaf6sf2ak3tt', '\xde79d5cee3c6f3ba0677746b8d835c2c', '{"conversation":"conv_aaf6sf2ak3tt","principal":"held","n":1,"agent":"shop","turn":1,"caller":{"id":"held","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (91, '2000-01-01T00:00:01.200Z', 'replied', 'run_wafwgui2aawp', '\x4b7cb3a0a7388a4fded220505571d4ae40833001d28d0b8af362ecf9b0c22125', '\x753514b982210b8291cc5263fd3ee97a36c882d42f7ed7c81453c1d3fddabd33', '\x441f0ee92526676d74ae4af79bc2f99d08f14361d33e02a48385f6c959b03dd4', 'conv_aaf6sf2ak3tt', '\xfc6b4eb56a8fae0f523fa0efac01c166', '{"conversation":"conv_aaf6sf2ak3tt","principal":"held","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 620}","write":true}]}');
INSERT INTO bridle.events VALUES (92, '2000-01-01T00:00:01.200Z', 'decided', 'run_wafwgui2aawp', '\xd5b7f3ec86fc636501ed24c950fe85fa00e59332821834074831e96174565bc2', '\x441f0ee92526676d74ae4af79bc2f99d08f14361d33e02a48385f6c959b03dd4', '\x0f7858dae140a0c18bfea65d12cd1b7fba94bccbe54a794a47f4b145b76be2a0', 'conv_aaf6sf2ak3tt', '\xe6a2da0fb7df2ab35d16b808ba4d292a', '{"conversation":"conv_aaf6sf2ak3tt","principal":"held","n":3,"call":"call_wafwgui2aawp_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:01.2Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":620,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"who":"approver","told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"held","amount":"620","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"held","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_wafwgui2aawp_1","expires":"2000-01-04T00:00:01.2Z"}');
INSERT INTO bridle.events VALUES (93, '2000-01-01T00:00:01.200Z', 'stopped', 'run_wafwgui2aawp', '\x23da282bb1adf066d745dd71cf0c2fb1b105b69e5aaf15bf9900e48c740e33aa', '\x0f7858dae140a0c18bfea65d12cd1b7fba94bccbe54a794a47f4b145b76be2a0', '\x86d78734405b2f6e96ce60ad96f9d7c22eb6da282f9f3acdeaa1f4a2f0f3db48', 'conv_aaf6sf2ak3tt', '\x88d250c7de091483432735202a8ab046', '{"conversation":"conv_aaf6sf2ak3tt","principal":"held","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (94, '2000-01-01T00:00:01.200Z', 'restored', '', '\x58456c5f138519044259f026be020fdd2897c58ba0a0fb7dd8bac3d7f096484f', '\x86d78734405b2f6e96ce60ad96f9d7c22eb6da282f9f3acdeaa1f4a2f0f3db48', '\xfe3430910c5d931acab510cd58c704abf4c3509fdfcbc1b886753a5e7e54304e', '', '\x101801b07a04acaa57816a5a3a169349', '{"cause":"A person said so.","by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (95, '2000-01-01T00:00:01.200Z', 'stopped', 'run_d5jbho2er5if', '\xa75d04b40f6fbb32939d15ac17563ca0304552d86562017704d73b4e3984f4b1', '\xfe3430910c5d931acab510cd58c704abf4c3509fdfcbc1b886753a5e7e54304e', '\x8f5bb4c8093215d03f1397e40e0b93c81bf1f5a8adfe6d4843eb8e779d7e6f5d', 'conv_cwy3btpwjgcc', '\x7cfdc70982f0f77c568ce49cd53de998', '{"conversation":"conv_cwy3btpwjgcc","principal":"waiting","n":5,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (96, '2000-01-01T00:00:01.200Z', 'stopped', 'run_4kpne4p3x35l', '\xe6a931f3f80ad3c79973e8f17d7cb2074a5cfe18a40f6f05a3544f26c7c77d9f', '\x8f5bb4c8093215d03f1397e40e0b93c81bf1f5a8adfe6d4843eb8e779d7e6f5d', '\x3578e1a7291d8215b5e0b123d9f895bf0fd53ff40cdfbd4ffcfbfb81956182a7', 'conv_wx4ufopttnbu', '\xaa0dfce1f518d49ca8fcde1bb637f3a6', '{"conversation":"conv_wx4ufopttnbu","principal":"asked","n":5,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (97, '2000-01-01T00:00:01.200Z', 'stopped', 'run_x7hqi5nztlo3', '\xcfe14245d60c9f72d7a5f067589dd0e769b122f51d39b631fa7d6911569b9ecb', '\x3578e1a7291d8215b5e0b123d9f895bf0fd53ff40cdfbd4ffcfbfb81956182a7', '\x62ed7aa57f26936aaf6561286805053d7cca75e1161c6e66ed2b60c66ae14086', 'conv_ta32p5qbnjth', '\x9315c7518f32ecaadf9dced296d32c97', '{"conversation":"conv_ta32p5qbnjth","principal":"in_doubt","n":6,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (98, '2000-01-01T00:00:01.200Z', 'stopped', 'run_wafwgui2aawp', '\x881eecd3698b8e3a8e115674f6d20650656c2961f4cc48b8f6b679f0fc22b1fa', '\x62ed7aa57f26936aaf6561286805053d7cca75e1161c6e66ed2b60c66ae14086', '\x654b7bfc846010cd20d5ed94559a2b8572b2352e392f2b10ad63acfbfc7eb1e4', 'conv_aaf6sf2ak3tt', '\x69d5e0525d9ac67bceb9799f2fcc0236', '{"conversation":"conv_aaf6sf2ak3tt","principal":"held","n":5,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (99, '2000-01-01T00:00:01.200Z', 'released', 'run_d5jbho2er5if', '\xb26588a7f671276d8e7ddb76b5fa53bd14302293c3c2d341ed0f2f5d623cc051', '\x654b7bfc846010cd20d5ed94559a2b8572b2352e392f2b10ad63acfbfc7eb1e4', '\xc9610206c1fafb62fd8289fa83aefbea7b4efc6a668fdbe086f2e37ddec0dc12', 'conv_cwy3btpwjgcc', '\x8f105c57470979f876ecc26ab98e75de', '{"conversation":"conv_cwy3btpwjgcc","principal":"waiting","n":6,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (100, '2000-01-01T00:00:01.200Z', 'stopped', 'run_d5jbho2er5if', '\x1ae8ee0830d90aa65b65580777442a959f4c1ed4ed0183f15771818b09ab9261', '\xc9610206c1fafb62fd8289fa83aefbea7b4efc6a668fdbe086f2e37ddec0dc12', '\xf8e79e735856a95e767a1eedf908569f77e2d807ac1e3fdec5bb18f3bda69d11', 'conv_cwy3btpwjgcc', '\x3d43f6df9a28af7781248d610da7aef3', '{"conversation":"conv_cwy3btpwjgcc","principal":"waiting","n":7,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (101, '2000-01-01T00:00:01.200Z', 'released', 'run_x7hqi5nztlo3', '\x48f269527ee3e98bf195ac9c8370850ac4965baf3f2bc66d285cbe2d51089447', '\xf8e79e735856a95e767a1eedf908569f77e2d807ac1e3fdec5bb18f3bda69d11', '\x828f0b4fa9711ae3a9c2dc2343843f1a6cfe2c06f0fe167cde52e0629bd64f7f', 'conv_ta32p5qbnjth', '\x7e61a6c834d34e917939caa4ee2fb11d', '{"conversation":"conv_ta32p5qbnjth","principal":"in_doubt","n":7,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (102, '2000-01-01T00:00:01.200Z', 'stopped', 'run_x7hqi5nztlo3', '\x4c5b9f7f20e1a2c2cdb4c256641bb521daf167e765808f503bffadb1a4d290a7', '\x828f0b4fa9711ae3a9c2dc2343843f1a6cfe2c06f0fe167cde52e0629bd64f7f', '\xc4d8abbe3e8f706eb8e7bfadef70a5329ebe4c2464eecb9667f0cb997c1b6ad1', 'conv_ta32p5qbnjth', '\x0f5f17376277739aad2c2cf763019f11', '{"conversation":"conv_ta32p5qbnjth","principal":"in_doubt","n":8,"reason":"in_doubt","detail":"Nobody knows whether refund (call_x7hqi5nztlo3_1) happened. A person must find out, and resolve it."}');
INSERT INTO bridle.events VALUES (103, '2000-01-01T00:00:01.200Z', 'released', 'run_4kpne4p3x35l', '\x968a574f84a49a584c95a6831af81044b1dcfb659a21ec616b7a8006506bac1b', '\xc4d8abbe3e8f706eb8e7bfadef70a5329ebe4c2464eecb9667f0cb997c1b6ad1', '\x16d5781499260885d6bd957b7885e2457b95e000d3de00f30e0f91fe56d97c61', 'conv_wx4ufopttnbu', '\x48df376b124e93616e0140180a3c96d4', '{"conversation":"conv_wx4ufopttnbu","principal":"asked","n":6,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (104, '2000-01-01T00:00:01.200Z', 'stopped', 'run_4kpne4p3x35l', '\x2ec306dfc380aa9d2f69feb451607ad9d7184ef65da2c3fb9d78aecc7c0bee95', '\x16d5781499260885d6bd957b7885e2457b95e000d3de00f30e0f91fe56d97c61', '\xc1fcc1ea9e099db050e9a0e1d3f81fc266920c502b730b22b2fda28b6afffda2', 'conv_wx4ufopttnbu', '\x035387a6d3abd33477a2e8b0f8de843f', '{"conversation":"conv_wx4ufopttnbu","principal":"asked","n":7,"reason":"approval","detail":"The user is asked to confirm close."}');
INSERT INTO bridle.events VALUES (105, '2000-01-01T00:00:01.200Z', 'rotated', '', '\x91116106c5c6ed4fe21712cf1c4941479ae89196ff8da2fd4971a516680d645b', '\xc1fcc1ea9e099db050e9a0e1d3f81fc266920c502b730b22b2fda28b6afffda2', '\xccd3a86e76cf7cabe0da8931f57169c72f9d4667f5e6fb12116bda394c4ce8e9', '', '\xb265f7d4bef1f25f80905885f680c774', '{"previous":"bridle+980f76e4+AQ1OOkjduesFArRTXQorz9ChMcbBg6siFTF6aUxeu8Wz","key":"bridle+54455de2+AT15G5n6jdUsXrVBrvKSj5iNCdIS/M8rd9Lq8Posq6Zd","by":"dana","verified":false}');



INSERT INTO bridle.format VALUES (1);
INSERT INTO bridle.format VALUES (2);
INSERT INTO bridle.format VALUES (3);









INSERT INTO bridle.instance VALUES ('7725303388343169108/00000001/33483/33740', 1, '47b4fc9f4413411a7c6555d807fc8d00438877f2dd80ffff7475da18d96147fca61c02ff5a94999afadf88d54a2dcb83dfc0f7846d74a93cd8cb2f3d', 0, '');






INSERT INTO bridle.locks VALUES ('3375ae0f67167e5ddf5eea7532a914b5', 'run_x7hqi5nztlo3', 'call_x7hqi5nztlo3_1', 'in_doubt', 'lock');



INSERT INTO bridle.open_approvals VALUES (21, 'apr_d5jbho2er5if_1', 'run_d5jbho2er5if', 946944000000, true);
INSERT INTO bridle.open_approvals VALUES (40, 'apr_4kpne4p3x35l_1', 'run_4kpne4p3x35l', 946944000000, false);
INSERT INTO bridle.open_approvals VALUES (92, 'apr_wafwgui2aawp_1', 'run_wafwgui2aawp', 946944001200, true);






INSERT INTO bridle.pauses VALUES ('shop', 'mail', 'dana', '', 946684801200);






INSERT INTO bridle.policies VALUES ('e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc', 'shop', 0);












INSERT INTO bridle.river_migration VALUES ('main', 1, '2026-12-31 03:33:39.138454+00');
INSERT INTO bridle.river_migration VALUES ('main', 2, '2026-12-31 03:33:39.143859+00');
INSERT INTO bridle.river_migration VALUES ('main', 3, '2026-12-31 03:33:39.152167+00');
INSERT INTO bridle.river_migration VALUES ('main', 4, '2026-12-31 03:33:39.153077+00');
INSERT INTO bridle.river_migration VALUES ('main', 5, '2026-12-31 03:33:39.160066+00');
INSERT INTO bridle.river_migration VALUES ('main', 6, '2026-12-31 03:33:39.165584+00');
INSERT INTO bridle.river_migration VALUES ('main', 7, '2026-12-31 03:33:39.167099+00');
INSERT INTO bridle.river_migration VALUES ('main', 8, '2026-12-31 03:33:39.172379+00');









INSERT INTO bridle.rulings VALUES ('run_32oqbartjt3i', 'call_32oqbartjt3i_1', 'ask', 'R1', 'refund', true, '', 'apr_32oqbartjt3i_1', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_4kpne4p3x35l', 'call_4kpne4p3x35l_1', 'ask', 'C1', 'close', true, '', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_4lpm4s7vjux2', 'call_4lpm4s7vjux2_1', 'allow', 'M1', 'mail', true, 'done', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_6l7u34fkqgpu', 'call_6l7u34fkqgpu_1', 'deny', 'forbidden_action', 'drop', false, 'refused', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_6muzqh4vfkwd', 'call_6muzqh4vfkwd_1', 'deny', 'forbidden_action', 'drop', false, 'refused', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_d5jbho2er5if', 'call_d5jbho2er5if_1', 'ask', 'R1', 'refund', true, '', 'apr_d5jbho2er5if_1', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_dm65m2aepi46', 'call_dm65m2aepi46_1', 'ask', 'C1', 'close', true, '', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_fvbczvmjxuua', 'call_fvbczvmjxuua_1', 'allow', 'default', 'get_order', false, '', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_fvbczvmjxuua', 'call_fvbczvmjxuua_2', 'allow', 'R2', 'refund', true, 'done', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_l5xjbxki25b4', 'call_l5xjbxki25b4_1', 'ask', 'R1', 'refund', true, 'done', 'apr_l5xjbxki25b4_1', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_wafwgui2aawp', 'call_wafwgui2aawp_1', 'ask', 'R1', 'refund', true, '', 'apr_wafwgui2aawp_1', 946684801200);
INSERT INTO bridle.rulings VALUES ('run_wz472yoxozdr', 'call_wz472yoxozdr_1', 'ask', 'C1', 'close', true, 'done', '', 946684800000);
INSERT INTO bridle.rulings VALUES ('run_x7hqi5nztlo3', 'call_x7hqi5nztlo3_1', 'allow', 'R2', 'refund', true, '', '', 946684800000);



INSERT INTO bridle.runs VALUES (1, 'run_fvbczvmjxuua', 'conv_sbzxtczcdmgl', 1, 'shop', 'paid', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'paid');
INSERT INTO bridle.runs VALUES (9, 'run_l5xjbxki25b4', 'conv_tnjex2s6ugg7', 1, 'shop', 'edited', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'edited');
INSERT INTO bridle.runs VALUES (19, 'run_d5jbho2er5if', 'conv_cwy3btpwjgcc', 1, 'shop', 'waiting', 'blocked', 'approval', 946684800000, 946684801200, 'library', false, false, 0, 'waiting');
INSERT INTO bridle.runs VALUES (23, 'run_32oqbartjt3i', 'conv_niy3g5hxeygl', 1, 'shop', 'cancelled', 'cancelled', 'cancelled', 946684800000, 946684800000, 'library', false, false, 0, 'cancelled');
INSERT INTO bridle.runs VALUES (28, 'run_6muzqh4vfkwd', 'conv_y2iikbzwfks5', 1, 'shop', 'locked', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'locked');
INSERT INTO bridle.runs VALUES (33, 'run_6l7u34fkqgpu', 'conv_se6b3qmiaipo', 1, 'shop', 'unlocked', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'unlocked');
INSERT INTO bridle.runs VALUES (38, 'run_4kpne4p3x35l', 'conv_wx4ufopttnbu', 1, 'shop', 'asked', 'blocked', 'approval', 946684800000, 946684801200, 'library', false, false, 0, 'asked');
INSERT INTO bridle.runs VALUES (42, 'run_wz472yoxozdr', 'conv_r4pyjkc4bidj', 1, 'shop', 'confirmed', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'confirmed');
INSERT INTO bridle.runs VALUES (52, 'run_dm65m2aepi46', 'conv_2yhxjino6y3s', 1, 'shop', 'withdrawn', 'cancelled', 'cancelled', 946684800000, 946684800000, 'library', false, false, 0, 'withdrawn');
INSERT INTO bridle.runs VALUES (58, 'run_kyfgqja6beoa', 'conv_2yhxjino6y3s', 2, 'shop', 'withdrawn', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0, 'withdrawn');
INSERT INTO bridle.runs VALUES (71, 'run_x7hqi5nztlo3', 'conv_ta32p5qbnjth', 1, 'shop', 'in_doubt', 'blocked', 'in_doubt', 946684800000, 946684801200, 'library', false, false, 0, 'in_doubt');
INSERT INTO bridle.runs VALUES (76, 'run_4lpm4s7vjux2', 'conv_mmliyfzr4pv4', 1, 'shop', 'resolved', 'done', 'answered', 946684800000, 946684801200, 'library', false, false, 0, 'resolved');
INSERT INTO bridle.runs VALUES (90, 'run_wafwgui2aawp', 'conv_aaf6sf2ak3tt', 1, 'shop', 'held', 'blocked', 'restored', 946684801200, 946684801200, 'library', false, false, 0, 'held');









INSERT INTO bridle.standings VALUES ('8e8d823f3747cf0e5db583e9899d50d4', 'locked', 100, true);






INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'allow', 'get_order', 'default', false, 1);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'allow', 'mail', 'M1', true, 1);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'allow', 'refund', 'R2', true, 2);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'approved', 'refund', 'minute', true, 2);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'ask', 'close', 'C1', true, 3);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'ask', 'refund', 'R1', true, 5);
INSERT INTO bridle.tallies VALUES (946684800000, 'shop', 'barred', 'drop', 'forbidden_action', false, 2);






INSERT INTO bridle.unsure_writes VALUES ('057da38ccae459af55fe4f8bc91e9260', 'call_x7hqi5nztlo3_1', 'in_doubt', 946684800000);
INSERT INTO bridle.unsure_writes VALUES ('e6e9948dd74f6731f8acad16957b7ead', 'call_4lpm4s7vjux2_1', 'settled', 946684801200);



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




