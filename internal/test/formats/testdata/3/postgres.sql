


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
    expires_ms bigint NOT NULL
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
    tool text NOT NULL COLLATE pg_catalog."C"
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
    retry_ms bigint DEFAULT 0 NOT NULL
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



INSERT INTO bridle.api_keys VALUES ('bk_53jk6xij', '6229bb9e67dd164f7c310d14cdfb9178962c1636a9eab448a2c3b4808a3d92f5', 'dana', 'approver', 946684801200, 0, '');



INSERT INTO bridle.chain VALUES ('UMSYVUBFKU3XKPWX3MCUOH2TNX', 'bridle+ba01b4fd+ASewGwAJnsivWc0M+KFx1/EALGTEEwvCnifX+0V/pFkI', 'bridle/UMSYVUBFKU3XKPWX3MCUOH2TNX
106
36a72a367ab398c4ca7295880e01f5acd615faae2fed0434e0781a909eb9b244

— bridle ugG0/ZUKJdhTrmJ6dgrjqsI/mBG9QoqyWM2743sUeVtIQg+uSO49xqmDaaqxJYIidp1oKOxQYZFf5smiimQF0ECtVAM=
', 40);



INSERT INTO bridle.charges VALUES ('2d8d7482302f357d3f54d23f0d1e0786', 946684800000, 5, 'call_6agnw46plmbg_2', '499.99', '499.99');
INSERT INTO bridle.charges VALUES ('776c60e2b7bcdb12dc48886ff6992d10', 946684800000, 15, 'call_76ia7we6nd6a_1', '600', '600');
INSERT INTO bridle.charges VALUES ('14d35443f615f5539ea72cad0dd57964', 946684800000, 67, 'call_m55gcy6j5n6v_1', '900', '900');
INSERT INTO bridle.charges VALUES ('a5077aafc5d3babe34f068842e59ea66', 946684800000, 73, 'call_g5k2xenesvld_1', '5', '5');






INSERT INTO bridle.events VALUES (0, '2000-01-01T00:00:00.000Z', 'policy', '', '\x373f0dafbe5c2bc395a10a5647bc6ae431bf4e2dd6b555907caba1348ef3c4f2', '\x0000000000000000000000000000000000000000000000000000000000000000', '\x81429715d61ef8794be846f8733c35b1c7d5510fae2f53a2a3d112cc8ad7d79c', '', '\x1f7894ebc05127f5cb9bbcb57a9f26bc', '{"digest":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","agent":"shop","text":"{\"version\":1,\"name\":\"shop\",\"sensitive\":[\"card\"],\"scorecard\":{\"start\":0,\"lock_below\":-50},\"quotas\":[{\"id\":\"Q1\",\"tools\":[\"refund\"],\"per\":\"principal.id\",\"sum\":\"args.amount\",\"max\":1000,\"window\":\"24h\",\"then\":\"deny\"}],\"guards\":[{\"id\":\"G1\",\"tools\":[\"refund\"],\"when\":\"args.amount > 100\",\"then\":\"ask\",\"mode\":\"shadow\"}],\"tools\":{\"drop\":{\"tier\":\"deny\"},\"get_order\":{\"tier\":\"read\",\"trusted\":true,\"function\":\"f\",\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}},\"close\":{\"tier\":\"write\",\"function\":\"f\",\"says\":\"Close the account\",\"rules\":[{\"id\":\"C1\",\"then\":\"ask_user\"}],\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}},\"mail\":{\"tier\":\"write\",\"function\":\"f\",\"idempotent\":true,\"rules\":[{\"id\":\"M1\",\"then\":\"allow\"}],\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}},\"refund\":{\"tier\":\"write\",\"trusted\":true,\"function\":\"f\",\"facts\":{\"order\":{\"tool\":\"get_order\"}},\"rules\":[{\"id\":\"R1\",\"when\":\"args.amount > 500\",\"then\":\"ask\",\"reason\":\"Over $500.\"},{\"id\":\"R2\",\"then\":\"allow\",\"set\":{\"card\":\"{{ order.card }}\"}}],\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}}},\"instructions\":\"\"}"}');
INSERT INTO bridle.events VALUES (1, '2000-01-01T00:00:00.000Z', 'started', 'run_6agnw46plmbg', '\xa6876d2330f7bc6ec1b43af185ae466bc8e7e94926e0170574b02d2fe0b00f24', '\x81429715d61ef8794be846f8733c35b1c7d5510fae2f53a2a3d112cc8ad7d79c', '\x5932b9234e2048a31047b83240f7ce50dc20427efe047c50fb9b7feffe85b056', 'conv_sw4oagox3dwa', '\x82c6e177221e4aaed7c1d183c06fc56d', '{"conversation":"conv_sw4oagox3dwa","principal":"paid","n":1,"agent":"shop","turn":1,"caller":{"id":"paid","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (2, '2000-01-01T00:00:00.000Z', 'replied', 'run_6agnw46plmbg', '\xb64542315cce8bfb51f70a7da8da6fb37e916b3e992aa3e52529868e8e50491e', '\x5932b9234e2048a31047b83240f7ce50dc20427efe047c50fb9b7feffe85b056', '\xdd8cbec79964e7971ee65e5609ca21aea143f3986c844cece301457b5a2c7f05', 'conv_sw4oagox3dwa', '\x32cf57d67074712d542fe46c35b3494f', '{"conversation":"conv_sw4oagox3dwa","principal":"paid","n":2,"kind":"calls","calls":[{"tool":"get_order","arguments":"{}"},{"tool":"refund","arguments":"{\"amount\": 499.99}","write":true}]}');
INSERT INTO bridle.events VALUES (3, '2000-01-01T00:00:00.000Z', 'decided', 'run_6agnw46plmbg', '\x55d8c79c5e62a5400b92f8a5a0bd3f45e60afc3ace802ad0bb8ba4d22c0719c9', '\xdd8cbec79964e7971ee65e5609ca21aea143f3986c844cece301457b5a2c7f05', '\x8517d9609f35e8121347ae752df95c4ba535cddf4e7f33210e94a8f4c1d5a469', 'conv_sw4oagox3dwa', '\x3bc0dcf8b421c9d080b1c50d3449013a', '{"conversation":"conv_sw4oagox3dwa","principal":"paid","n":3,"call":"call_6agnw46plmbg_1","tool":"get_order","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"default","args":{}}');
INSERT INTO bridle.events VALUES (4, '2000-01-01T00:00:00.000Z', 'finished', 'run_6agnw46plmbg', '\x05db60f9fb472d12ea01cd832d0822ee7f3abc04510aa70ae7a2f3399b61c676', '\x8517d9609f35e8121347ae752df95c4ba535cddf4e7f33210e94a8f4c1d5a469', '\x6f44e9daa4529bc3f593303f071a1560fc2db8e2bf1c637c24f13e66ca4e9024', 'conv_sw4oagox3dwa', '\x54a262088497e7be739bbf30a02018b6', '{"conversation":"conv_sw4oagox3dwa","principal":"paid","n":4,"call":"call_6agnw46plmbg_1","status":"executed","result":{"id":9007199254740993123,"card":"4111","note":"已退款"},"trusted":true,"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (5, '2000-01-01T00:00:00.000Z', 'decided', 'run_6agnw46plmbg', '\xb71e4fed67678204fc3656b5660db61c19dc1fc7b8c035569285a22e50ebc618', '\x6f44e9daa4529bc3f593303f071a1560fc2db8e2bf1c637c24f13e66ca4e9024', '\x64d1c6f58550cfef8eda6eb96a43a8498d1635de97039fa8cf617b45c6e53a3e', 'conv_sw4oagox3dwa', '\xbd54433fee040ef9b47d057ef974a925', '{"conversation":"conv_sw4oagox3dwa","principal":"paid","n":5,"call":"call_6agnw46plmbg_2","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":2,"in_step":2,"executed":1},"verdict":"allow","status":"running","rule":"R2","args":{"amount":499.99,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"paid","amount":"499.99","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"paid","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14"}');
INSERT INTO bridle.events VALUES (6, '2000-01-01T00:00:00.000Z', 'finished', 'run_6agnw46plmbg', '\xf345efd3140f6597f60eae59c6b85398b548a9b4b5eadabdef43dca6628ca67d', '\x64d1c6f58550cfef8eda6eb96a43a8498d1635de97039fa8cf617b45c6e53a3e', '\x1097556c9fb40189e18ecd5205085535ec4ecb2dcf134bc07a4d8d7098be1a72', 'conv_sw4oagox3dwa', '\x09a3fcdfee2ca780983c8c24dfd055ec', '{"conversation":"conv_sw4oagox3dwa","principal":"paid","n":6,"call":"call_6agnw46plmbg_2","status":"executed","result":{},"trusted":true,"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (7, '2000-01-01T00:00:00.000Z', 'replied', 'run_6agnw46plmbg', '\xc249ada9d98c108d783ad24e52a6544449df47c9a0f88a019bcaddc6462a504b', '\x1097556c9fb40189e18ecd5205085535ec4ecb2dcf134bc07a4d8d7098be1a72', '\x59dc607c7a0cac30930a4c8c67057d6178203a228c832f6d7cdc7464138dc717', 'conv_sw4oagox3dwa', '\x23adc4e8d6338695590648ee39b312a1', '{"conversation":"conv_sw4oagox3dwa","principal":"paid","n":7,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (8, '2000-01-01T00:00:00.000Z', 'stopped', 'run_6agnw46plmbg', '\x471df752b1dd4cd4811ac3a332ce19e5fb500ebd9f5a574cec6040233759237b', '\x59dc607c7a0cac30930a4c8c67057d6178203a228c832f6d7cdc7464138dc717', '\xb5eb814bbf129b0519e5b64216e565ce1ee6ebfc71474c489da050b38e8e2776', 'conv_sw4oagox3dwa', '\x00d20cfc31c0b379930ab8022d9cebee', '{"conversation":"conv_sw4oagox3dwa","principal":"paid","n":8,"reason":"answered"}');
INSERT INTO bridle.events VALUES (9, '2000-01-01T00:00:00.000Z', 'started', 'run_76ia7we6nd6a', '\xd74128bbb65528207713d1307f137ba0edeb0782eb62d9354095acff8bafaf43', '\xb5eb814bbf129b0519e5b64216e565ce1ee6ebfc71474c489da050b38e8e2776', '\x65759f2ff9b7003b7b1089ff74dc7f2ff2129e854ce2fc6fb367dbdee7b09db9', 'conv_dcseui3fgzak', '\xeb1cba0de6585e4ee472b55f1cfd140c', '{"conversation":"conv_dcseui3fgzak","principal":"edited","n":1,"agent":"shop","turn":1,"caller":{"id":"edited","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (10, '2000-01-01T00:00:00.000Z', 'replied', 'run_76ia7we6nd6a', '\x17e2e80d2e84805b266225eeab49a8501a10d7dc87b1ba3efc73810e9fd81b1f', '\x65759f2ff9b7003b7b1089ff74dc7f2ff2129e854ce2fc6fb367dbdee7b09db9', '\xe6c54075160206ac080981dc4a94f3dd8f8d5ed00143ed5ca44ff951b39da2eb', 'conv_dcseui3fgzak', '\x9bfc35af0075d6b89b7566cb9bb926c7', '{"conversation":"conv_dcseui3fgzak","principal":"edited","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 700}","write":true}]}');
INSERT INTO bridle.events VALUES (11, '2000-01-01T00:00:00.000Z', 'decided', 'run_76ia7we6nd6a', '\xea07758ada31b954341d3201aaaa3bddaf738bf29afc3e589d35a88914806843', '\xe6c54075160206ac080981dc4a94f3dd8f8d5ed00143ed5ca44ff951b39da2eb', '\x70207219687caaf0a2032c393a8c5a2ef0a8f3d338a3feb122cdc37ffaca79d6', 'conv_dcseui3fgzak', '\x3ade9a6ff6e1da7b2751213ed36d249d', '{"conversation":"conv_dcseui3fgzak","principal":"edited","n":3,"call":"call_76ia7we6nd6a_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":700,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"who":"approver","told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"edited","amount":"700","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"edited","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_76ia7we6nd6a_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (12, '2000-01-01T00:00:00.000Z', 'stopped', 'run_76ia7we6nd6a', '\xfe969df6f3afac7a3f3eab2d8015cd4226e43887ff7a7393c0a0c60d51f0e929', '\x70207219687caaf0a2032c393a8c5a2ef0a8f3d338a3feb122cdc37ffaca79d6', '\x25b7f25e599a78ca27e3466433405e142d0b18703fb1ae75dcf50250a660b42f', 'conv_dcseui3fgzak', '\x15959ad2de94adbae0438af57118e3b9', '{"conversation":"conv_dcseui3fgzak","principal":"edited","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (13, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_76ia7we6nd6a', '\x6d7df3c09b1a7fb514a555bcf39567f938f0e1ef8fe2310fb258ce0a83057b90', '\x25b7f25e599a78ca27e3466433405e142d0b18703fb1ae75dcf50250a660b42f', '\x08133a1cdcc5271b70679e4ed518ae9e7dbe724a8d3cd8197e7902a1b83028e7', 'conv_dcseui3fgzak', '\xf5d9de32ee80a7dc59426f3dfefb5319', '{"conversation":"conv_dcseui3fgzak","principal":"edited","n":5,"approval":"apr_76ia7we6nd6a_1","answer":"approved","by":"dana","verified":false,"edit":{"amount":600}}');
INSERT INTO bridle.events VALUES (14, '2000-01-01T00:00:00.000Z', 'resumed', 'run_76ia7we6nd6a', '\xf84a8dd34e60edcfb9c5737ece14b7f29de22a66a01300f8cfd46c9792deb8d5', '\x08133a1cdcc5271b70679e4ed518ae9e7dbe724a8d3cd8197e7902a1b83028e7', '\x135762022d719d6dc3966bd6e539a8be61f0d978876725510047f39df52411aa', 'conv_dcseui3fgzak', '\x5825451cb45e53da1dd2e4a651d33d89', '{"conversation":"conv_dcseui3fgzak","principal":"edited","n":6}');
INSERT INTO bridle.events VALUES (15, '2000-01-01T00:00:00.000Z', 'decided', 'run_76ia7we6nd6a', '\x850dc599eb05ebb440ce901908f23b6b1fb3ecf44e1811222b08ff298ec939fc', '\x135762022d719d6dc3966bd6e539a8be61f0d978876725510047f39df52411aa', '\xd4d7f2ffabe82216bff9b7db1459f596a6d8c63430dbebfe84902423879f5ddd', 'conv_dcseui3fgzak', '\x72b0c05372f38710e6f18fe7c65149cb', '{"conversation":"conv_dcseui3fgzak","principal":"edited","n":7,"call":"call_76ia7we6nd6a_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1,"seen":{"amount":["reviewer"]}},"verdict":"ask","status":"running","rule":"R1","reason":"Over $500.","args":{"amount":600,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"edited","amount":"600","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"edited","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","approved":"apr_76ia7we6nd6a_1"}');
INSERT INTO bridle.events VALUES (16, '2000-01-01T00:00:00.000Z', 'finished', 'run_76ia7we6nd6a', '\xc240a0a47446e622547c7e56e2ef205d7db93ba4e57a483c1e390c6a8e579c7b', '\xd4d7f2ffabe82216bff9b7db1459f596a6d8c63430dbebfe84902423879f5ddd', '\xe922cd05d5319a12187da9f77d3c93b5ca5638a4820ce507844c0308fae764a2', 'conv_dcseui3fgzak', '\xd10fd7b75dfa3fa001a04583010987ba', '{"conversation":"conv_dcseui3fgzak","principal":"edited","n":8,"call":"call_76ia7we6nd6a_1","status":"executed","result":{},"trusted":true,"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (17, '2000-01-01T00:00:00.000Z', 'replied', 'run_76ia7we6nd6a', '\x635ee1657c648e870271e55e35693f539348b5251f9c4991cefc74e8e143f0e7', '\xe922cd05d5319a12187da9f77d3c93b5ca5638a4820ce507844c0308fae764a2', '\x474e1e6b34f40a84b5f91868b5f70938985034fdcc737497bd00876ea3662d52', 'conv_dcseui3fgzak', '\xd2fa08b3e4d313d801caa64714f52bd5', '{"conversation":"conv_dcseui3fgzak","principal":"edited","n":9,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (18, '2000-01-01T00:00:00.000Z', 'stopped', 'run_76ia7we6nd6a', '\xb1a7d521be33dfe19480e27c4d41a74b15bed5ce9012f117ffaa9ae7ccab4e28', '\x474e1e6b34f40a84b5f91868b5f70938985034fdcc737497bd00876ea3662d52', '\x8009f7388b4850f7b5185340f7d6a16ef4ba9348b24a4ef0b1fa2cd154394d19', 'conv_dcseui3fgzak', '\x52cbd9bed33d12d7dc380ab32636e9f9', '{"conversation":"conv_dcseui3fgzak","principal":"edited","n":10,"reason":"answered"}');
INSERT INTO bridle.events VALUES (19, '2000-01-01T00:00:00.000Z', 'started', 'run_z2oriiuafzjh', '\xd7b8821f3525f39af75895668915e8b86331aff4bea3317fc2103dd11fb4ee4e', '\x8009f7388b4850f7b5185340f7d6a16ef4ba9348b24a4ef0b1fa2cd154394d19', '\xb62d81992bab7798101f576f8807c3593a308827ee129dfa877eb4e07dbf8600', 'conv_nwevc5svu4mm', '\xd185cd586acd4a2de6fc45933b21c973', '{"conversation":"conv_nwevc5svu4mm","principal":"waiting","n":1,"agent":"shop","turn":1,"caller":{"id":"waiting","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (20, '2000-01-01T00:00:00.000Z', 'replied', 'run_z2oriiuafzjh', '\x01d17d6554981eb09cdcb5a2b6f6b4d78218c23ce7b297f062f474d357d670f7', '\xb62d81992bab7798101f576f8807c3593a308827ee129dfa877eb4e07dbf8600', '\x8ef6849b03289ea3f37f86f4160052ccae696b768b2b21450cc5ad17682a997b', 'conv_nwevc5svu4mm', '\x350b73bdf69934f6159b3f399813cbf2', '{"conversation":"conv_nwevc5svu4mm","principal":"waiting","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 620}","write":true}]}');
INSERT INTO bridle.events VALUES (21, '2000-01-01T00:00:00.000Z', 'decided', 'run_z2oriiuafzjh', '\x582bab093222115e073325c853f059d06fc319e41acebff6bf551e8294e62c15', '\x8ef6849b03289ea3f37f86f4160052ccae696b768b2b21450cc5ad17682a997b', '\x0489314f27a1664341de3e318d797e07210d459ae59bd6cf3cbb2667ee7d24ef', 'conv_nwevc5svu4mm', '\x02a280b867fac776f5780bcad6dc045e', '{"conversation":"conv_nwevc5svu4mm","principal":"waiting","n":3,"call":"call_z2oriiuafzjh_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":620,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"who":"approver","told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"waiting","amount":"620","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"waiting","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_z2oriiuafzjh_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (22, '2000-01-01T00:00:00.000Z', 'stopped', 'run_z2oriiuafzjh', '\x0852980712ce5902764e04073be31610a1a7d79cd19d82042d492bfe6cda6828', '\x0489314f27a1664341de3e318d797e07210d459ae59bd6cf3cbb2667ee7d24ef', '\xf4504cb28c0aaac838d57321545ef0334fde5ce71984f79935d234ad4f734533', 'conv_nwevc5svu4mm', '\x625138864e6764abf1e944d299deface', '{"conversation":"conv_nwevc5svu4mm","principal":"waiting","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (23, '2000-01-01T00:00:00.000Z', 'started', 'run_sakygmywl6up', '\x03f18ea998858a0418175ac3f5049fee9fda6a1821cd73a98740e22d8406c506', '\xf4504cb28c0aaac838d57321545ef0334fde5ce71984f79935d234ad4f734533', '\xe2d13f99073175305439959f13b3d8dbb0514e0a5ff2fada6534ce634b200644', 'conv_66s5g7sj622l', '\x8923cd9ecc35d553a3d256eeda698088', '{"conversation":"conv_66s5g7sj622l","principal":"cancelled","n":1,"agent":"shop","turn":1,"caller":{"id":"cancelled","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (24, '2000-01-01T00:00:00.000Z', 'replied', 'run_sakygmywl6up', '\x11c22704fed3a112117f0cb382f03b3b59694b0edc58054e10daa8a196b2c98a', '\xe2d13f99073175305439959f13b3d8dbb0514e0a5ff2fada6534ce634b200644', '\xda935db4fa12ede569901a042e06d48ad07742ef0b89cf88771128da2141b2d3', 'conv_66s5g7sj622l', '\x6339c6d7fdc3e5a1e965fd3414519a9d', '{"conversation":"conv_66s5g7sj622l","principal":"cancelled","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 620}","write":true}]}');
INSERT INTO bridle.events VALUES (25, '2000-01-01T00:00:00.000Z', 'decided', 'run_sakygmywl6up', '\xebc42f88f0910694c06d70ed0e76d95a859a9d4d2c6f9d1254bc7864e66dc108', '\xda935db4fa12ede569901a042e06d48ad07742ef0b89cf88771128da2141b2d3', '\x35c5ddaa504b1d7e51a1eb2cda505930648d3d27fe2bb0e5a91fb25c1922508d', 'conv_66s5g7sj622l', '\x9556ac24c9a91e754c5576e5355e6eaf', '{"conversation":"conv_66s5g7sj622l","principal":"cancelled","n":3,"call":"call_sakygmywl6up_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":620,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"who":"approver","told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"cancelled","amount":"620","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"cancelled","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_sakygmywl6up_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (26, '2000-01-01T00:00:00.000Z', 'stopped', 'run_sakygmywl6up', '\xcaeaf789d5b2bbd7ce331caa654490c3c5440c79a2d1c00fb7c33c1525c20def', '\x35c5ddaa504b1d7e51a1eb2cda505930648d3d27fe2bb0e5a91fb25c1922508d', '\x1315e17413fa679c10759d68aaf9455d3fb78cd489aadcc45209f39fd42d308e', 'conv_66s5g7sj622l', '\xe64f489db9e3cf0c9340ab824eba3586', '{"conversation":"conv_66s5g7sj622l","principal":"cancelled","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (27, '2000-01-01T00:00:00.000Z', 'stopped', 'run_sakygmywl6up', '\x80af10fbb85feab0939d2169946d013c08f7887be17f01cdcc8a36769c37830c', '\x1315e17413fa679c10759d68aaf9455d3fb78cd489aadcc45209f39fd42d308e', '\x4829634e994dbe4aaf993023ba30d9bc818dc2d210e7a43e6799fc58d5a0d89f', 'conv_66s5g7sj622l', '\x966d3027797cf0ba209185730222bb08', '{"conversation":"conv_66s5g7sj622l","principal":"cancelled","n":5,"reason":"cancelled","detail":"The run was cancelled. Nothing more will start.","by":"dana"}');
INSERT INTO bridle.events VALUES (28, '2000-01-01T00:00:00.000Z', 'started', 'run_kxszpclmnltj', '\xe1c96c98b32b3aa2263fc48fd90cb53aa3b56f16e3adc787f900edeae0849c24', '\x4829634e994dbe4aaf993023ba30d9bc818dc2d210e7a43e6799fc58d5a0d89f', '\x4d4f09c66ca3f63d1988b1fa81fcfa059ab0f6750ce886adaf02b4aa0442c372', 'conv_gqpxk7vpoji2', '\xe2ac2e3527e6c17f8a21672ba4f0d347', '{"conversation":"conv_gqpxk7vpoji2","principal":"locked","n":1,"agent":"shop","turn":1,"caller":{"id":"locked","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (29, '2000-01-01T00:00:00.000Z', 'replied', 'run_kxszpclmnltj', '\x88ea73bd55259b40900ea11677761104ac4992d43ac773f7325e7b2036b3cee7', '\x4d4f09c66ca3f63d1988b1fa81fcfa059ab0f6750ce886adaf02b4aa0442c372', '\x645f8d600c2627e66b10868e33572cb1c9baeae4ae06d74990d8611994b44ce2', 'conv_gqpxk7vpoji2', '\x6fa1a25e34a26b27b3d9eb05d3e30af5', '{"conversation":"conv_gqpxk7vpoji2","principal":"locked","n":2,"kind":"calls","calls":[{"tool":"drop","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (30, '2000-01-01T00:00:00.000Z', 'decided', 'run_kxszpclmnltj', '\xbbb9e5bd2370b58313753a03ade9641bac8c5860e24d22ffb4a2d06d66df8641', '\x645f8d600c2627e66b10868e33572cb1c9baeae4ae06d74990d8611994b44ce2', '\x032a58a491e116b488a014ec6cbcfa27cf02800ce908b8775d707d8edb1aa49d', 'conv_gqpxk7vpoji2', '\x3565d825d129cfd8b7c673f4ea87be96', '{"conversation":"conv_gqpxk7vpoji2","principal":"locked","n":3,"call":"call_kxszpclmnltj_1","tool":"drop","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"deny","status":"forbidden_action","reason":"drop is forbidden.","violation":true,"conduct":{"change":-100,"room":50}}');
INSERT INTO bridle.events VALUES (31, '2000-01-01T00:00:00.000Z', 'replied', 'run_kxszpclmnltj', '\xb4d7362c37dee3b26a6ba40e26c05010ca6c7e570a02d5fb496bd30a216e9ed2', '\x032a58a491e116b488a014ec6cbcfa27cf02800ce908b8775d707d8edb1aa49d', '\x58875513e4afcf9a6b169a278b8c70414b9c8595e04691d6d73155015cf607d5', 'conv_gqpxk7vpoji2', '\xa4f4fa9b81bc659bc14c260f0c814084', '{"conversation":"conv_gqpxk7vpoji2","principal":"locked","n":4,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (32, '2000-01-01T00:00:00.000Z', 'stopped', 'run_kxszpclmnltj', '\xc7e32328a78134e24a0b440bec5876a2b85e9f05689424907b8b2e8dca2b060d', '\x58875513e4afcf9a6b169a278b8c70414b9c8595e04691d6d73155015cf607d5', '\xdb6eb5c2818ee413da584c9ef39a4693c8b5b62e75a194539bcbb08a9a9e7d62', 'conv_gqpxk7vpoji2', '\xd84f0d12a07880e5f66511a06bb36756', '{"conversation":"conv_gqpxk7vpoji2","principal":"locked","n":5,"reason":"answered","opening":"Not done: drop. It is forbidden."}');
INSERT INTO bridle.events VALUES (33, '2000-01-01T00:00:00.000Z', 'started', 'run_rocdd7flfi3g', '\x411541a9e4fdd43413bcd06642e86b50afe548575b9263726067cd86b136094a', '\xdb6eb5c2818ee413da584c9ef39a4693c8b5b62e75a194539bcbb08a9a9e7d62', '\x293ddec362de42c257e3eec4959a9ba60d29b3101408f76ec804ba93162cbcff', 'conv_eevd4dyojinv', '\x83611503eb1c95376d61bea657d2e738', '{"conversation":"conv_eevd4dyojinv","principal":"unlocked","n":1,"agent":"shop","turn":1,"caller":{"id":"unlocked","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (34, '2000-01-01T00:00:00.000Z', 'replied', 'run_rocdd7flfi3g', '\x58b26576f94c4d7b9cc5dffada701680b651cf95612ba7486927033dc86f1b75', '\x293ddec362de42c257e3eec4959a9ba60d29b3101408f76ec804ba93162cbcff', '\x0e595e4dc5686a86502724d70b80e5b0eea2f8b98f51d2b707a0ca0a1a441f7f', 'conv_eevd4dyojinv', '\xcf1a605ff85f19a222d82dc611a8e26d', '{"conversation":"conv_eevd4dyojinv","principal":"unlocked","n":2,"kind":"calls","calls":[{"tool":"drop","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (35, '2000-01-01T00:00:00.000Z', 'decided', 'run_rocdd7flfi3g', '\x585bb118466cbf835db79abd0e4930b1ffd661c2248b4bfa2554de74d6ea3362', '\x0e595e4dc5686a86502724d70b80e5b0eea2f8b98f51d2b707a0ca0a1a441f7f', '\x38fe53d832a6c18124ede1ccf63069942d7f0145a2858530a96d47ff25ab39d2', 'conv_eevd4dyojinv', '\x7fd859d5d25084525ff4c26f1f2fdf74', '{"conversation":"conv_eevd4dyojinv","principal":"unlocked","n":3,"call":"call_rocdd7flfi3g_1","tool":"drop","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"deny","status":"forbidden_action","reason":"drop is forbidden.","violation":true,"conduct":{"change":-100,"room":50}}');
INSERT INTO bridle.events VALUES (36, '2000-01-01T00:00:00.000Z', 'replied', 'run_rocdd7flfi3g', '\x438151119af946b09515ae54c1f4ad909cc3e8b1e1688b6e52ad9ac833cd305f', '\x38fe53d832a6c18124ede1ccf63069942d7f0145a2858530a96d47ff25ab39d2', '\x23f19af2094b9e7da26be0fef48730e0906da369c96c2efa9f9851506ca0295e', 'conv_eevd4dyojinv', '\xc2c455509ddc9cf69f87265eeb8ad1ca', '{"conversation":"conv_eevd4dyojinv","principal":"unlocked","n":4,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (37, '2000-01-01T00:00:00.000Z', 'stopped', 'run_rocdd7flfi3g', '\x3edd53f19b845f00640b82d6f880a8aa40c77a91237bb82cded2f28be098f10a', '\x23f19af2094b9e7da26be0fef48730e0906da369c96c2efa9f9851506ca0295e', '\x4de0ebfac5252788a2459702bd0b4f863c2f6e283d92ebb24ee64051f9a1ebc3', 'conv_eevd4dyojinv', '\x713a7381faf6a59b8402685c1133ea32', '{"conversation":"conv_eevd4dyojinv","principal":"unlocked","n":5,"reason":"answered","opening":"Not done: drop. It is forbidden."}');
INSERT INTO bridle.events VALUES (38, '2000-01-01T00:00:00.000Z', 'started', 'run_auti7bs5swfi', '\x6e53d75bd00051ad8acbbe6ea140b386782daf355018e98697406e107cf74b75', '\x4de0ebfac5252788a2459702bd0b4f863c2f6e283d92ebb24ee64051f9a1ebc3', '\x88cd7ab40189903da325d13b34488229ec9bc70e185c6ea156470207cd57391b', 'conv_nofgfwltdxhw', '\x775cacf839b44942c1a958f176b6cbbe', '{"conversation":"conv_nofgfwltdxhw","principal":"asked","n":1,"agent":"shop","turn":1,"caller":{"id":"asked","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (39, '2000-01-01T00:00:00.000Z', 'replied', 'run_auti7bs5swfi', '\x85143b2222546b136e271eb60695eb119e66f50965c6188877acd89212870d67', '\x88cd7ab40189903da325d13b34488229ec9bc70e185c6ea156470207cd57391b', '\x0ea2749110f02ef8782129da2d02d1e2c05fa07785cd35ccd83007bfd7c51909', 'conv_nofgfwltdxhw', '\x2de0afa6034b0f50e5ee63bfe76cc4f5', '{"conversation":"conv_nofgfwltdxhw","principal":"asked","n":2,"kind":"calls","calls":[{"tool":"close","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (40, '2000-01-01T00:00:00.000Z', 'decided', 'run_auti7bs5swfi', '\x7dd83f52496db77f4ac10a73ba92dbd44e677d1a86be3158a691626953225537', '\x0ea2749110f02ef8782129da2d02d1e2c05fa07785cd35ccd83007bfd7c51909', '\x37b8214db0be33cce283e77a1f67f10235b8a8400b3f0a854291742ef67acec7', 'conv_nofgfwltdxhw', '\x12beb80ad6f2c97bcabedcf90222b97c', '{"conversation":"conv_nofgfwltdxhw","principal":"asked","n":3,"call":"call_auti7bs5swfi_1","tool":"close","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"C1","args":{},"asks":[{"rule":"C1"}],"who":"user","says":{"text":"Close the account"},"write":true,"lock":"asked","definition":"a08530785aa7c0b229e402609f4cd9bf8997bd339168406479be77c86c46964f","opens":"apr_auti7bs5swfi_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (41, '2000-01-01T00:00:00.000Z', 'stopped', 'run_auti7bs5swfi', '\x3495312cd0b16a88b6156b6c3976f1650d34dd9a1a764f304a4f4c797f49f4cd', '\x37b8214db0be33cce283e77a1f67f10235b8a8400b3f0a854291742ef67acec7', '\xf075e0c008b1932b3576cdcd30a226552b7151d4f72a7209013e385a3c02e08b', 'conv_nofgfwltdxhw', '\x84872353d2513460e9f8ecf054e763c0', '{"conversation":"conv_nofgfwltdxhw","principal":"asked","n":4,"reason":"approval","detail":"The user is asked to confirm close."}');
INSERT INTO bridle.events VALUES (42, '2000-01-01T00:00:00.000Z', 'started', 'run_fxlog76gcp2m', '\xcca3d1741f9e07227b339f14cfff94a7ed646586f0e28f109cdf2ddd00460596', '\xf075e0c008b1932b3576cdcd30a226552b7151d4f72a7209013e385a3c02e08b', '\xa518a4f76ef8e4e57a89cf4d0bdc7cafaa359749b4a69d5e81f57839ba707f09', 'conv_yq7c5aayouag', '\xf073dc6051f74e208b52223516831a50', '{"conversation":"conv_yq7c5aayouag","principal":"confirmed","n":1,"agent":"shop","turn":1,"caller":{"id":"confirmed","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (43, '2000-01-01T00:00:00.000Z', 'replied', 'run_fxlog76gcp2m', '\x7ce02dfbe90d476d2b6beb92573890b4dfa45b52360f5895127378303228fc00', '\xa518a4f76ef8e4e57a89cf4d0bdc7cafaa359749b4a69d5e81f57839ba707f09', '\xe026571d9bd8a192c2ec09e89feb59f4076d4f774426437a4a6b8cf998418641', 'conv_yq7c5aayouag', '\xe4046ee7ca2d2c7c053ced3a1042a299', '{"conversation":"conv_yq7c5aayouag","principal":"confirmed","n":2,"kind":"calls","calls":[{"tool":"close","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (44, '2000-01-01T00:00:00.000Z', 'decided', 'run_fxlog76gcp2m', '\x19340748c4cd23e2ec76a42422cc1ed593b124f4f27b106944e3ec07fca852d0', '\xe026571d9bd8a192c2ec09e89feb59f4076d4f774426437a4a6b8cf998418641', '\xbad1ba7404702e8146f69e60d5c58eeaf7b757ac3e64f8588937a1148ca9e853', 'conv_yq7c5aayouag', '\xbbdeca41f734f594f69a3534bbfcb3f6', '{"conversation":"conv_yq7c5aayouag","principal":"confirmed","n":3,"call":"call_fxlog76gcp2m_1","tool":"close","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"C1","args":{},"asks":[{"rule":"C1"}],"who":"user","says":{"text":"Close the account"},"write":true,"lock":"confirmed","definition":"a08530785aa7c0b229e402609f4cd9bf8997bd339168406479be77c86c46964f","opens":"apr_fxlog76gcp2m_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (45, '2000-01-01T00:00:00.000Z', 'stopped', 'run_fxlog76gcp2m', '\xef5473eacb6c2c33fb8551c01f03454abe3d5ff467dcc7573054efd2fd3e36ad', '\xbad1ba7404702e8146f69e60d5c58eeaf7b757ac3e64f8588937a1148ca9e853', '\x87ef03888f36045b78e2ef7ecf02472cbbffb3e316603f106dac3a6acbd64581', 'conv_yq7c5aayouag', '\x738d1c1ec29edd64630ed82b2fde5446', '{"conversation":"conv_yq7c5aayouag","principal":"confirmed","n":4,"reason":"approval","detail":"The user is asked to confirm close."}');
INSERT INTO bridle.events VALUES (46, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_fxlog76gcp2m', '\xbafa637ae24a2503deb59cb43c2e8e1809a4ec331c6de4b015854ac1f1da13a2', '\x87ef03888f36045b78e2ef7ecf02472cbbffb3e316603f106dac3a6acbd64581', '\x62c03faadb6fd94356a15e627ee8c4096b4e2480c7e53ea7602848266a8bccdf', 'conv_yq7c5aayouag', '\xf79e844fa1e1bc1c1455aee377eeab35', '{"conversation":"conv_yq7c5aayouag","principal":"confirmed","n":5,"approval":"apr_fxlog76gcp2m_1","answer":"approved","by":"confirmed","verified":true,"as_user":true,"message":"yes"}');
INSERT INTO bridle.events VALUES (47, '2000-01-01T00:00:00.000Z', 'resumed', 'run_fxlog76gcp2m', '\x2bd13b73611afd2585b0fe6b72c2d36e4a99134964865c34fd8ce4c1b6a1da4d', '\x62c03faadb6fd94356a15e627ee8c4096b4e2480c7e53ea7602848266a8bccdf', '\x72b2ef5793496aa64ab3710bb6132e5661c4e8f1d3d3b7697aa8e8d1b8ba6c21', 'conv_yq7c5aayouag', '\xa797b41d931536377bab74795062ab4b', '{"conversation":"conv_yq7c5aayouag","principal":"confirmed","n":6}');
INSERT INTO bridle.events VALUES (48, '2000-01-01T00:00:00.000Z', 'decided', 'run_fxlog76gcp2m', '\x33718306d4a5b9c44a9b2a3bbde59f77fd1a80618f6cfc1e257867e0bc592c50', '\x72b2ef5793496aa64ab3710bb6132e5661c4e8f1d3d3b7697aa8e8d1b8ba6c21', '\x5764a892536aba56c616bd7853acc4fef01442125f0fb558f2b4ccf6a5db0472', 'conv_yq7c5aayouag', '\x1bf1c7eece53d4212a8977a8bbcf6de2', '{"conversation":"conv_yq7c5aayouag","principal":"confirmed","n":7,"call":"call_fxlog76gcp2m_1","tool":"close","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"running","rule":"C1","args":{},"asks":[{"rule":"C1"}],"says":{"text":"Close the account"},"write":true,"lock":"confirmed","definition":"a08530785aa7c0b229e402609f4cd9bf8997bd339168406479be77c86c46964f","approved":"apr_fxlog76gcp2m_1"}');
INSERT INTO bridle.events VALUES (49, '2000-01-01T00:00:00.000Z', 'finished', 'run_fxlog76gcp2m', '\x37076a1cffd3b6394af3493cc74a8595b1157d7a41de2412370d22cee11479e4', '\x5764a892536aba56c616bd7853acc4fef01442125f0fb558f2b4ccf6a5db0472', '\xd5662780ed78c0318856e1d835ac202d9c0a2df36321cb3e31029fa72f675c7c', 'conv_yq7c5aayouag', '\x0ffdec26d4edec0cab227a2a03605701', '{"conversation":"conv_yq7c5aayouag","principal":"confirmed","n":8,"call":"call_fxlog76gcp2m_1","status":"executed","result":{},"taints":true,"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (50, '2000-01-01T00:00:00.000Z', 'replied', 'run_fxlog76gcp2m', '\x3804b07191c408e356b49f5af88acb1fd2685bd03d0c44b4863117e4ce48e5f9', '\xd5662780ed78c0318856e1d835ac202d9c0a2df36321cb3e31029fa72f675c7c', '\xcf3cdffd42f91586404f845503e4ed49a7770de88b4f39132a27193c747610de', 'conv_yq7c5aayouag', '\x8dbde89560ccf9faae814a9b15bc5d65', '{"conversation":"conv_yq7c5aayouag","principal":"confirmed","n":9,"kind":"answer","text":"That is all.","tainted":true}');
INSERT INTO bridle.events VALUES (51, '2000-01-01T00:00:00.000Z', 'stopped', 'run_fxlog76gcp2m', '\x417b8417429bef4003d901a5d773c03d9bb2db4ed3226f284fd7364158b7206e', '\xcf3cdffd42f91586404f845503e4ed49a7770de88b4f39132a27193c747610de', '\x71cd09ff1141469c756587fbbb6ef833f746814ea6a588e19ae8a977a53196ce', 'conv_yq7c5aayouag', '\x8783a8068beb16e50116e81889e485ba', '{"conversation":"conv_yq7c5aayouag","principal":"confirmed","n":10,"reason":"answered"}');
INSERT INTO bridle.events VALUES (52, '2000-01-01T00:00:00.000Z', 'started', 'run_uk3iktcc63tc', '\xed7c36998cd7ae455eb8e7b4c9ab560c6b3ca414d2916dd606e44ee004726067', '\x71cd09ff1141469c756587fbbb6ef833f746814ea6a588e19ae8a977a53196ce', '\x83b533963f3e44b012c55ae01f5b6c59511a08692e317e258fc4609068bc3b02', 'conv_jbsmhjukd5pj', '\xf86a47e81dd32f9a5b5b8a32af031568', '{"conversation":"conv_jbsmhjukd5pj","principal":"withdrawn","n":1,"agent":"shop","turn":1,"caller":{"id":"withdrawn","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (53, '2000-01-01T00:00:00.000Z', 'replied', 'run_uk3iktcc63tc', '\x5c837e3fb92ca5f0a750442e491d1ce4bf293b6c7a751ed5f9d1cf97064dbcd7', '\x83b533963f3e44b012c55ae01f5b6c59511a08692e317e258fc4609068bc3b02', '\x20533c177d3505dbd663a9dae306a6f6f002914dbd6ec6372f8baa973e04c208', 'conv_jbsmhjukd5pj', '\xe8e94e5a5430ffdcc05785c469f61da4', '{"conversation":"conv_jbsmhjukd5pj","principal":"withdrawn","n":2,"kind":"calls","calls":[{"tool":"close","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (54, '2000-01-01T00:00:00.000Z', 'decided', 'run_uk3iktcc63tc', '\x1cfb74fa6b34a9927390b8b7b7c96325b900ed9753248664b2732c5df6c3e42e', '\x20533c177d3505dbd663a9dae306a6f6f002914dbd6ec6372f8baa973e04c208', '\x62e0456b7a2616c53030cdab2f74610ecd983b619057d28bce080bbdeb1d8fc0', 'conv_jbsmhjukd5pj', '\x33993005a98cd49265f842eb288c3e25', '{"conversation":"conv_jbsmhjukd5pj","principal":"withdrawn","n":3,"call":"call_uk3iktcc63tc_1","tool":"close","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"C1","args":{},"asks":[{"rule":"C1"}],"who":"user","says":{"text":"Close the account"},"write":true,"lock":"withdrawn","definition":"a08530785aa7c0b229e402609f4cd9bf8997bd339168406479be77c86c46964f","opens":"apr_uk3iktcc63tc_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (55, '2000-01-01T00:00:00.000Z', 'stopped', 'run_uk3iktcc63tc', '\xd9952e822f87e55e3511ac11675a459679a823fc8e0e4f6a45ca5b308a9cb35f', '\x62e0456b7a2616c53030cdab2f74610ecd983b619057d28bce080bbdeb1d8fc0', '\x41bdfdf717b6153005913df8f4c2c6669be16df26e514f89df4de91f9925fab4', 'conv_jbsmhjukd5pj', '\xb193982b9656c6ce9f31fb19747a3cce', '{"conversation":"conv_jbsmhjukd5pj","principal":"withdrawn","n":4,"reason":"approval","detail":"The user is asked to confirm close."}');
INSERT INTO bridle.events VALUES (56, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_uk3iktcc63tc', '\x73b81d091605e801834a09494976835ca123ae0cdb9badfc082a98611dafdffe', '\x41bdfdf717b6153005913df8f4c2c6669be16df26e514f89df4de91f9925fab4', '\x79dbffd3483bebc879eb8e48fc9ed72853c652420bf9c738c5c30e5c2f8e2f41', 'conv_jbsmhjukd5pj', '\x754effe2eea27da8b1ac76ff9eeb2a1e', '{"conversation":"conv_jbsmhjukd5pj","principal":"withdrawn","n":5,"approval":"apr_uk3iktcc63tc_1","answer":"withdrawn","by":"withdrawn","verified":true,"as_user":true}');
INSERT INTO bridle.events VALUES (57, '2000-01-01T00:00:00.000Z', 'stopped', 'run_uk3iktcc63tc', '\x25cc5d1b0673f93ce9ab883f18e180d20a4315eac5e132eb81729e4739472ae3', '\x79dbffd3483bebc879eb8e48fc9ed72853c652420bf9c738c5c30e5c2f8e2f41', '\xc6685c7bb1a5368ed3f720750d1cb2bbe69fa615c50e7350d2e6a7ee1079665f', 'conv_jbsmhjukd5pj', '\x212a18fbbe9a81191c31da56d2f8b0ce', '{"conversation":"conv_jbsmhjukd5pj","principal":"withdrawn","n":6,"reason":"cancelled","detail":"The user did not confirm, and went on to something else. Nothing more will start.","by":"withdrawn"}');
INSERT INTO bridle.events VALUES (58, '2000-01-01T00:00:00.000Z', 'started', 'run_acn5krudgyah', '\x921aa13f35599310b4cbe56a3c8459a20cf446d57c7cac47cfa7a2cded333444', '\xc6685c7bb1a5368ed3f720750d1cb2bbe69fa615c50e7350d2e6a7ee1079665f', '\xb27244d45e350161b9d551de6adbc5b8cbf2655205d90d03109593f6d926534a', 'conv_jbsmhjukd5pj', '\x77806482ee058f6ca63b426e8eb405f9', '{"conversation":"conv_jbsmhjukd5pj","principal":"withdrawn","n":7,"agent":"shop","turn":2,"caller":{"id":"withdrawn","verified":true},"message":"Let me think.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (59, '2000-01-01T00:00:00.000Z', 'replied', 'run_acn5krudgyah', '\x20b86b35ba3479e357bb57fe927f2cf97639e2fc0f4f46ebfc10a9ba83958787', '\xb27244d45e350161b9d551de6adbc5b8cbf2655205d90d03109593f6d926534a', '\x5837f89488bc1c668e292ab7e8c768e5e5e167819f88f836abe1bfa35c792244', 'conv_jbsmhjukd5pj', '\x7f1719c560875be3e0af5c9137ad8d91', '{"conversation":"conv_jbsmhjukd5pj","principal":"withdrawn","n":8,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (60, '2000-01-01T00:00:00.000Z', 'stopped', 'run_acn5krudgyah', '\xa78d8ac829def144020c457b19b3c968950a537d0c37c99e455acd9ae0941583', '\x5837f89488bc1c668e292ab7e8c768e5e5e167819f88f836abe1bfa35c792244', '\x6fad257615871a7778885f8685f6efc4453cc7f7be29ebff0026934382709d22', 'conv_jbsmhjukd5pj', '\x86cfcd38ecf5a3c023f17a5ce95d34b5', '{"conversation":"conv_jbsmhjukd5pj","principal":"withdrawn","n":9,"reason":"answered"}');
INSERT INTO bridle.events VALUES (61, '2000-01-01T00:00:00.000Z', 'started', 'run_m55gcy6j5n6v', '\x9cfd993f99ee64b57ba71be8bee0630d78e720c72d42a6a9c096fab98c922c32', '\x6fad257615871a7778885f8685f6efc4453cc7f7be29ebff0026934382709d22', '\x9f080863b4f75f2db531b0f3373ecec3783b27dc4619ebb773204b7e0139b5a2', '', NULL, NULL);
INSERT INTO bridle.events VALUES (62, '2000-01-01T00:00:00.000Z', 'replied', 'run_m55gcy6j5n6v', '\x345004ad99e9ab5cb8e3effe8e4c0505772e102514a83092f44037248d0e7e46', '\x9f080863b4f75f2db531b0f3373ecec3783b27dc4619ebb773204b7e0139b5a2', '\x2c1faef9f887205093960d33b9978442f126e473a7dfb7f6967b8dd71bb791e3', '', NULL, NULL);
INSERT INTO bridle.events VALUES (63, '2000-01-01T00:00:00.000Z', 'decided', 'run_m55gcy6j5n6v', '\x052d773c3af7fcbf04a7eb1a402b74db0b304950ff398b37cd06778dbf4ad3c6', '\x2c1faef9f887205093960d33b9978442f126e473a7dfb7f6967b8dd71bb791e3', '\x0ae7f1874a7a7973a26046a9392b0e92756d6bc275faaf6d07ecfa1be41505e5', '', NULL, NULL);
INSERT INTO bridle.events VALUES (64, '2000-01-01T00:00:00.000Z', 'stopped', 'run_m55gcy6j5n6v', '\xc42adbd72b1cf5a39e3e8966a4c145b96560d395795d9915de7fe7da872844c4', '\x0ae7f1874a7a7973a26046a9392b0e92756d6bc275faaf6d07ecfa1be41505e5', '\xa292dd036d33ac9c0fa829ce6d48120cac8d9cf7995627ba51fa34fc5abc677d', '', NULL, NULL);
INSERT INTO bridle.events VALUES (65, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_m55gcy6j5n6v', '\xc0ef7156e289c5decf9113ea607277e8ea18bc96ce4d5c2418338d4eacf4f155', '\xa292dd036d33ac9c0fa829ce6d48120cac8d9cf7995627ba51fa34fc5abc677d', '\x42963e152be96dad06bbeeb467ef6dc7932ea0ef07f99147f99b4e71cdd786af', '', NULL, NULL);
INSERT INTO bridle.events VALUES (66, '2000-01-01T00:00:00.000Z', 'resumed', 'run_m55gcy6j5n6v', '\x80bb54954a9f352b9af3352dddf413551b53f8dc7e28e51603da9c50d50c6c85', '\x42963e152be96dad06bbeeb467ef6dc7932ea0ef07f99147f99b4e71cdd786af', '\xfada3f0d277ec8f6f4a35d6268f771b69281e13ac6d4390bfe6df626926471b2', '', NULL, NULL);
INSERT INTO bridle.events VALUES (67, '2000-01-01T00:00:00.000Z', 'decided', 'run_m55gcy6j5n6v', '\x8dff94d9e88254774973a25b99eb7fb56c8077de4f3e55a798611d0c7f32bb74', '\xfada3f0d277ec8f6f4a35d6268f771b69281e13ac6d4390bfe6df626926471b2', '\xda7e49cdfa3ae527031f2532a02353786f9a5cd6a7c4e1bf3a8f6ea22d0aface', '', NULL, NULL);
INSERT INTO bridle.events VALUES (68, '2000-01-01T00:00:00.000Z', 'finished', 'run_m55gcy6j5n6v', '\x55a501b69943089f40bcbca6b6527a49563eb3d9686fb693b431e7dd10a62271', '\xda7e49cdfa3ae527031f2532a02353786f9a5cd6a7c4e1bf3a8f6ea22d0aface', '\x5901f3f54bac64aff7a4d80aba56ede9d567ed715847aa06eabef4db121ee694', '', NULL, NULL);
INSERT INTO bridle.events VALUES (69, '2000-01-01T00:00:00.000Z', 'replied', 'run_m55gcy6j5n6v', '\x4a1f1da63afa2cda2b949209db1e12fbb34899ff6c178b93eb62abb3da335976', '\x5901f3f54bac64aff7a4d80aba56ede9d567ed715847aa06eabef4db121ee694', '\x020c827cad9440dd582e70ab5e9c5fcfe827d2609cb796cf931c38489103fa9d', '', NULL, NULL);
INSERT INTO bridle.events VALUES (70, '2000-01-01T00:00:00.000Z', 'stopped', 'run_m55gcy6j5n6v', '\x855b6d9841dc63a8f61795619bdb8624f34148eb74efe16be39b1276fcadea27', '\x020c827cad9440dd582e70ab5e9c5fcfe827d2609cb796cf931c38489103fa9d', '\x7b1beb96b87f35e898c247ca015a6cbe314b5b387ae83b952b07c63a22a9808e', '', NULL, NULL);
INSERT INTO bridle.events VALUES (71, '2000-01-01T00:00:00.000Z', 'started', 'run_g5k2xenesvld', '\x148de1bf5665f86748b4cfa97b3679612ada1963b50f4c6d346da8e7231bc1e8', '\x7b1beb96b87f35e898c247ca015a6cbe314b5b387ae83b952b07c63a22a9808e', '\xdfe5ac67c772bce3ec70733e1986af8a11c88c50faa343a4249f5760c22b792f', 'conv_jzap625uqifh', '\xd3bd01a616635db8fe95894409f1d87e', '{"conversation":"conv_jzap625uqifh","principal":"in_doubt","n":1,"agent":"shop","turn":1,"caller":{"id":"in_doubt","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (72, '2000-01-01T00:00:00.000Z', 'replied', 'run_g5k2xenesvld', '\xc77e68a7842d56388e25f134c524c0e5964e987b352bb344081bc5134fec0f5a', '\xdfe5ac67c772bce3ec70733e1986af8a11c88c50faa343a4249f5760c22b792f', '\xfe9e1d54bacc72f979e1225577b8b27297cf03c5abb5194176ac05ce99696688', 'conv_jzap625uqifh', '\x7222a8a549845482c378f252dda67b28', '{"conversation":"conv_jzap625uqifh","principal":"in_doubt","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 5}","write":true}]}');
INSERT INTO bridle.events VALUES (73, '2000-01-01T00:00:00.000Z', 'decided', 'run_g5k2xenesvld', '\x03985cb88b9c3691851ddb108b421f9db346f87393cca4e6a825dd715017dc95', '\xfe9e1d54bacc72f979e1225577b8b27297cf03c5abb5194176ac05ce99696688', '\x1e41cdd728f63a85010ae3354a87ca23228768d463f7ff77f167404b18aad577', 'conv_jzap625uqifh', '\x8b300e05ed08375d083d3eb0d57d3633', '{"conversation":"conv_jzap625uqifh","principal":"in_doubt","n":3,"call":"call_g5k2xenesvld_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"R2","args":{"amount":5,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"in_doubt","amount":"5","used":"0"}],"write":true,"lock":"in_doubt","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14"}');
INSERT INTO bridle.events VALUES (74, '2000-01-01T00:00:00.000Z', 'finished', 'run_g5k2xenesvld', '\x3c8ec073ddc13657a21c33524e2a7b7c09925bac7dbd5fe812f24d7c989d8cee', '\x1e41cdd728f63a85010ae3354a87ca23228768d463f7ff77f167404b18aad577', '\xe49b814bdaa0fd05477f43a61be151decca6459dedd1a1572371841034cc2c0e', 'conv_jzap625uqifh', '\xf2af1d2545007cd7b8b1b24c50350959', '{"conversation":"conv_jzap625uqifh","principal":"in_doubt","n":4,"call":"call_g5k2xenesvld_1","status":"in_doubt","error":"timed out","trusted":true}');
INSERT INTO bridle.events VALUES (75, '2000-01-01T00:00:00.000Z', 'stopped', 'run_g5k2xenesvld', '\xbb774c659a61c3b259287e768d73c0ef07494d3ea963c2c2b55498effb0ce18d', '\xe49b814bdaa0fd05477f43a61be151decca6459dedd1a1572371841034cc2c0e', '\x1e061fc6768d63d4aff066f8d3e42c152c374146532f7f8c6aeff7e555aaf908', 'conv_jzap625uqifh', '\xce6fa12dcce5d6f7c40a1ec6bf6730af', '{"conversation":"conv_jzap625uqifh","principal":"in_doubt","n":5,"reason":"in_doubt","detail":"Nobody knows whether refund (call_g5k2xenesvld_1) happened. A person must find out, and resolve it."}');
INSERT INTO bridle.events VALUES (76, '2000-01-01T00:00:00.000Z', 'started', 'run_qlzsgvgvdfpr', '\x476e7581a3db5fec56457d34cf0299d367157d38bdae400928f11c3e9c77d00d', '\x1e061fc6768d63d4aff066f8d3e42c152c374146532f7f8c6aeff7e555aaf908', '\xd55ade01b437afeb41d4f0f3b52ebda1ea359a175dcc27d3eff8d7d7854412f3', 'conv_gg5iycvnnqfx', '\xf296dd3d7cacfb449873f2454913e9d3', '{"conversation":"conv_gg5iycvnnqfx","principal":"resolved","n":1,"agent":"shop","turn":1,"caller":{"id":"resolved","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (77, '2000-01-01T00:00:00.000Z', 'replied', 'run_qlzsgvgvdfpr', '\x36f63b58f917a9a04ae7419b412ffc4e9731f62f153afc60f9811a71f1de1dfe', '\xd55ade01b437afeb41d4f0f3b52ebda1ea359a175dcc27d3eff8d7d7854412f3', '\xc06dc5449a9cdf34d7bec9ade579921ed0165f971b87cd783f38270fcb99ca25', 'conv_gg5iycvnnqfx', '\x0cf38c3a8f6a951368d2ac2829c4e21d', '{"conversation":"conv_gg5iycvnnqfx","principal":"resolved","n":2,"kind":"calls","calls":[{"tool":"mail","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (78, '2000-01-01T00:00:00.000Z', 'decided', 'run_qlzsgvgvdfpr', '\xf8166cdb570610f5b0b8db8f7b9190191b4497acc569de2b84ac6e770dcefbc1', '\xc06dc5449a9cdf34d7bec9ade579921ed0165f971b87cd783f38270fcb99ca25', '\x0f6844f323dfbf631284a65492c557e886cc1f01b4bd1a94f32feb5c846d5d75', 'conv_gg5iycvnnqfx', '\x8c017f5a54cfd946acf11d624c514277', '{"conversation":"conv_gg5iycvnnqfx","principal":"resolved","n":3,"call":"call_qlzsgvgvdfpr_1","tool":"mail","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:00Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"M1","args":{},"write":true,"lock":"resolved","definition":"70a5c164ed3f8852b0e8964a0915db3f765bf60ae61e4523dff7469dfc336aa0"}');
INSERT INTO bridle.events VALUES (79, '2000-01-01T00:00:00.200Z', 'retried', 'run_qlzsgvgvdfpr', '\xa7fbced0a1277636c233a9328a3d5fb49db9d5c5f57a937f7441f4a741f15978', '\x0f6844f323dfbf631284a65492c557e886cc1f01b4bd1a94f32feb5c846d5d75', '\x2d5c894c9869c4a68d197e6d15343c3a704bfff1798015566eb0e976d28defaf', 'conv_gg5iycvnnqfx', '\x5defdf8756de630ef52b8102bb2852cf', '{"conversation":"conv_gg5iycvnnqfx","principal":"resolved","n":4,"call":"call_qlzsgvgvdfpr_1","cause":"timed out"}');
INSERT INTO bridle.events VALUES (80, '2000-01-01T00:00:01.200Z', 'retried', 'run_qlzsgvgvdfpr', '\x48c386f0cde50a61a968baed32867ac9e923bf92dddf1cb58f33a91939dd85c3', '\x2d5c894c9869c4a68d197e6d15343c3a704bfff1798015566eb0e976d28defaf', '\xcd30e97d5076c0fa0a035e5614a74a9caa191008882bc4f4618899592a0fe712', 'conv_gg5iycvnnqfx', '\xd2f18c70bb0dd29d7ab322adcb99e227', '{"conversation":"conv_gg5iycvnnqfx","principal":"resolved","n":5,"call":"call_qlzsgvgvdfpr_1","cause":"timed out"}');
INSERT INTO bridle.events VALUES (81, '2000-01-01T00:00:01.200Z', 'finished', 'run_qlzsgvgvdfpr', '\x1d63c501f82de100bef6a4e3a02aed4ce76836b281f6655787c6a157261897f0', '\xcd30e97d5076c0fa0a035e5614a74a9caa191008882bc4f4618899592a0fe712', '\xdbe8ffd4aebb833cb8596ba89115f2efe80f31d8eb85248f53cdb8e43c4073c6', 'conv_gg5iycvnnqfx', '\x9d9e16ad124ae64e8e6b7376ef5639b0', '{"conversation":"conv_gg5iycvnnqfx","principal":"resolved","n":6,"call":"call_qlzsgvgvdfpr_1","status":"in_doubt","error":"timed out","taints":true}');
INSERT INTO bridle.events VALUES (82, '2000-01-01T00:00:01.200Z', 'stopped', 'run_qlzsgvgvdfpr', '\xcdab2f3e9e2bc513a3c209e9d001dfe189bb3a65d8453b1a43dc6be2ebd7730a', '\xdbe8ffd4aebb833cb8596ba89115f2efe80f31d8eb85248f53cdb8e43c4073c6', '\x3aa390cc9a0b14d783997be2221d48137dc51c360c7cd5cf3a42996338fdf135', 'conv_gg5iycvnnqfx', '\xbc2ba11db621ee7b61b9231e8be31ccd', '{"conversation":"conv_gg5iycvnnqfx","principal":"resolved","n":7,"reason":"in_doubt","detail":"Nobody knows whether mail (call_qlzsgvgvdfpr_1) happened. A person must find out, and resolve it."}');
INSERT INTO bridle.events VALUES (83, '2000-01-01T00:00:01.200Z', 'resolved', 'run_qlzsgvgvdfpr', '\xe6ab086e0c874592ceb581d7f0a4251f32a6c491f1b2ea0c991e3282d64338e6', '\x3aa390cc9a0b14d783997be2221d48137dc51c360c7cd5cf3a42996338fdf135', '\xfd691fc83f27a62893436e6734c1efdd635eef88b1d8885040131cd4728ed928', 'conv_gg5iycvnnqfx', '\x9d6b0dc57aafe8296d5b97a093a3dce3', '{"conversation":"conv_gg5iycvnnqfx","principal":"resolved","n":8,"call":"call_qlzsgvgvdfpr_1","happened":true,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (84, '2000-01-01T00:00:01.200Z', 'resumed', 'run_qlzsgvgvdfpr', '\xa5807755d1ec4d9cb2d50a376fe65c179348b7432878329653bb12911364be0a', '\xfd691fc83f27a62893436e6734c1efdd635eef88b1d8885040131cd4728ed928', '\x81dd0fdbe514e1ed41f060042fe68e4435ca424068aa4485dc8b828942fecb09', 'conv_gg5iycvnnqfx', '\xcd260ee25ba3dc0da6479af6bb323417', '{"conversation":"conv_gg5iycvnnqfx","principal":"resolved","n":9}');
INSERT INTO bridle.events VALUES (85, '2000-01-01T00:00:01.200Z', 'replied', 'run_qlzsgvgvdfpr', '\xdfd61ecbd36853a4d893221d424e8da89529f7911683a0e6cc4187b3ffd1c99f', '\x81dd0fdbe514e1ed41f060042fe68e4435ca424068aa4485dc8b828942fecb09', '\xb5fcf73bf873f359115adac6a3bfa42f9a2646d16a6c65e95808e327708706bf', 'conv_gg5iycvnnqfx', '\x45f03e6b49715c5637f9bc2966b3fc05', '{"conversation":"conv_gg5iycvnnqfx","principal":"resolved","n":10,"kind":"answer","text":"That is all.","tainted":true}');
INSERT INTO bridle.events VALUES (86, '2000-01-01T00:00:01.200Z', 'stopped', 'run_qlzsgvgvdfpr', '\xe267225644cf4eb0f0ae383dab27e05958b9927aaf4fb6d043676d77939b47df', '\xb5fcf73bf873f359115adac6a3bfa42f9a2646d16a6c65e95808e327708706bf', '\x1c915d89eba5b81f8b266e91a4d9ef590aa34e048180d9e0bba7f67bc7e60b13', 'conv_gg5iycvnnqfx', '\x9bf8a7769adac2c83931ca690cafef4c', '{"conversation":"conv_gg5iycvnnqfx","principal":"resolved","n":11,"reason":"answered"}');
INSERT INTO bridle.events VALUES (87, '2000-01-01T00:00:01.200Z', 'unlocked', '', '\x413aeb5b73e08cefd2d39b91a095f71c2ceaf8299ccddd26bc50cb8e3b1c7a2c', '\x1c915d89eba5b81f8b266e91a4d9ef590aa34e048180d9e0bba7f67bc7e60b13', '\x87cef89970cd3850d38b56e16c8b6442f03484492a6bc5fb0beda563ed4b54ce', '6d6a4b1766890dcbffbbffc3669f80c1', '\xbe14829d6e916dc08aed07a48004cc5f', '{"principal":"unlocked","by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (88, '2000-01-01T00:00:01.200Z', 'erased', '', '\x227a2d261ff9c214c76f67c9b1c3f5b03edc1e58b54aee4f7dd47b678106cc95', '\x87cef89970cd3850d38b56e16c8b6442f03484492a6bc5fb0beda563ed4b54ce', '\x8b3e21ad81eeff8de87ff5269c60afeff51e5adf87169a0ed9d16a82d2c4f847', '', '\x6d8cda69a2971f704341e1c9c7d49088', '{"erased":[[61,70]],"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (89, '2000-01-01T00:00:01.200Z', 'paused', '', '\x616e063ef687aae706ce4a94d6f78955131126d6ec51e63f18e6f6b765cb99de', '\x8b3e21ad81eeff8de87ff5269c60afeff51e5adf87169a0ed9d16a82d2c4f847', '\x40fe4845961a125a267bac11dd16fed9c58edda1dde30fe621df6045b446d269', '', '\xd0065396ce221f209aaa307b35966c24', '{"agent":"shop","tool":"mail","on":true,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (90, '2000-01-01T00:00:01.200Z', 'started', 'run_w4jln3oiyiyz', '\x88f005c97cd9892b116f79949ea1913b14dced1645dcb5aaa4bfb5f8a4e03739', '\x40fe4845961a125a267bac11dd16fed9c58edda1dde30fe621df6045b446d269', '\xcb8d4f2219719c579ece68963f89f63ec4c73f5ab0870a96f255414a21a77394', 'conv_zbffzu7rfyfj', '\xc6707172d16c876cc0663e2f48c4daa4', '{"conversation":"conv_zbffzu7rfyfj","principal":"held","n":1,"agent":"shop","turn":1,"caller":{"id":"held","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (91, '2000-01-01T00:00:01.200Z', 'replied', 'run_w4jln3oiyiyz', '\x684ab1b4dc6fdc664ddef0bcc006e0768d892e2cc9152230fc3749e7016c329e', '\xcb8d4f2219719c579ece68963f89f63ec4c73f5ab0870a96f255414a21a77394', '\x31dc64da82073fb29958877c6bfa448ac0082d9e2738f75d4b43a62321569c6d', 'conv_zbffzu7rfyfj', '\xb4f0654f3978d67b7ce4cadf2b9b7f3f', '{"conversation":"conv_zbffzu7rfyfj","principal":"held","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 620}","write":true}]}');
INSERT INTO bridle.events VALUES (92, '2000-01-01T00:00:01.200Z', 'decided', 'run_w4jln3oiyiyz', '\x4ff7954b101d8d3ee85d43e289d0d5a2e69e46331c804706b07ca8aabde66270', '\x31dc64da82073fb29958877c6bfa448ac0082d9e2738f75d4b43a62321569c6d', '\x6269c375812ce0e4f862e39f5801303b228c9cfba05cd19db9be948efae6e3eb', 'conv_zbffzu7rfyfj', '\xaeeff62fd0944d7ba6f84bda749de52e', '{"conversation":"conv_zbffzu7rfyfj","principal":"held","n":3,"call":"call_w4jln3oiyiyz_1","tool":"refund","policy":"e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc","now":"2000-01-01T00:00:01.2Z","state":{"format":3,"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":620,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"who":"approver","told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"held","amount":"620","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"held","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_w4jln3oiyiyz_1","expires":"2000-01-04T00:00:01.2Z"}');
INSERT INTO bridle.events VALUES (93, '2000-01-01T00:00:01.200Z', 'stopped', 'run_w4jln3oiyiyz', '\x96dffd3e51a703ca8d7b1ce81da209a7a0d581bd0573bedc304a9b17b414edfb', '\x6269c375812ce0e4f862e39f5801303b228c9cfba05cd19db9be948efae6e3eb', '\xa11e1abff97cc03f133189d48f03e068aa299dec0b84469500cbd0e946651c83', 'conv_zbffzu7rfyfj', '\xd0ca5254e3d68f6bb06ee2fdaea0ce60', '{"conversation":"conv_zbffzu7rfyfj","principal":"held","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (94, '2000-01-01T00:00:01.200Z', 'restored', '', '\xc26e1102706fc46415b452bfc2a42c03ee30a25e1e3e9b1e7d5f86b41be67121', '\xa11e1abff97cc03f133189d48f03e068aa299dec0b84469500cbd0e946651c83', '\x2bf33ff5df1130c75f9198d7a564a08abe744436cbbec76a017c87f039294181', '', '\x056aeb3695bdaed4cc6bb5603fbdf740', '{"cause":"A person said so.","by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (95, '2000-01-01T00:00:01.200Z', 'stopped', 'run_z2oriiuafzjh', '\x69a5e9eaa24c83126b0423ffd634c53e04ee3c5bc7188ad0b123f4b5fc8cce61', '\x2bf33ff5df1130c75f9198d7a564a08abe744436cbbec76a017c87f039294181', '\x9adbf907c950a774bb0f63e2406d49b299dad813a832f776e50a06142daaa0a4', 'conv_nwevc5svu4mm', '\xa5f0d292c43d8f5a1be3fdc76af0d1e4', '{"conversation":"conv_nwevc5svu4mm","principal":"waiting","n":5,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (96, '2000-01-01T00:00:01.200Z', 'stopped', 'run_auti7bs5swfi', '\x3309da71f6a8ed2e84805e7e6a1a743c09a87c47e5aea40a6d4cc20308035a99', '\x9adbf907c950a774bb0f63e2406d49b299dad813a832f776e50a06142daaa0a4', '\xde89d749476a57accc3e6d7614464adab3f87a51fac88cfcddb695964da14c2e', 'conv_nofgfwltdxhw', '\x27a3486c3adbdd8bc1fab47e828367e7', '{"conversation":"conv_nofgfwltdxhw","principal":"asked","n":5,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (97, '2000-01-01T00:00:01.200Z', 'stopped', 'run_g5k2xenesvld', '\xa047279e9687d7b984640d1e0c77128c02211c2c48fa332ea72714a9ac55ba78', '\xde89d749476a57accc3e6d7614464adab3f87a51fac88cfcddb695964da14c2e', '\xa30aba2dfc0769187cd1af2de660a68d44ca844cefd6e28a40d95dc4ec76d1c1', 'conv_jzap625uqifh', '\xd774e411f1db4542e8dbbe2be8356f75', '{"conversation":"conv_jzap625uqifh","principal":"in_doubt","n":6,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (98, '2000-01-01T00:00:01.200Z', 'stopped', 'run_w4jln3oiyiyz', '\xd145c18cfdb185574aa474281ccaece1221a64621469ff51913ac07fca3613d8', '\xa30aba2dfc0769187cd1af2de660a68d44ca844cefd6e28a40d95dc4ec76d1c1', '\xa1579f9b4ce3a1b063f6b02987bcd519226d045594625e3c819a45c519501949', 'conv_zbffzu7rfyfj', '\xb6bfadac6abf15f2a1f1b128d7363a03', '{"conversation":"conv_zbffzu7rfyfj","principal":"held","n":5,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (99, '2000-01-01T00:00:01.200Z', 'released', 'run_z2oriiuafzjh', '\xe3cb89be7a3a84cff732cdd5b1ed0f1965ac41e3ba80062bc3f032583a4c1734', '\xa1579f9b4ce3a1b063f6b02987bcd519226d045594625e3c819a45c519501949', '\x8864e24eb6ef446f2b111fd0d2a9c7c3e215fd92dbc995da960ea14cb9028e20', 'conv_nwevc5svu4mm', '\x4f30afdf6d1a87dd26cbce697483c7bf', '{"conversation":"conv_nwevc5svu4mm","principal":"waiting","n":6,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (100, '2000-01-01T00:00:01.200Z', 'stopped', 'run_z2oriiuafzjh', '\x8fb84f09a0b7a21103c521319c285b0a046764400a04bece8f1611e8ad2de885', '\x8864e24eb6ef446f2b111fd0d2a9c7c3e215fd92dbc995da960ea14cb9028e20', '\xc9575d73e32dd98e990412fb1a5c6e6872ae4ba24d3c2b3b39cda4e44c4827d1', 'conv_nwevc5svu4mm', '\xfba332899c7cf99d024161036aac3851', '{"conversation":"conv_nwevc5svu4mm","principal":"waiting","n":7,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (101, '2000-01-01T00:00:01.200Z', 'released', 'run_g5k2xenesvld', '\x743733bf0b35b72785c5ef8053e4f564b523c46f4950bef0c44e8a4f762377f4', '\xc9575d73e32dd98e990412fb1a5c6e6872ae4ba24d3c2b3b39cda4e44c4827d1', '\xbbbaa7e5539bba658bdd4cfed36a927bc1eae8ec806218ac254c89f90c715e56', 'conv_jzap625uqifh', '\xcefc355d87c3319e4abdd63dee057710', '{"conversation":"conv_jzap625uqifh","principal":"in_doubt","n":7,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (102, '2000-01-01T00:00:01.200Z', 'stopped', 'run_g5k2xenesvld', '\x5cfe3c676028c108ab62973b47c12ab551e6cdc5dacde8c4891feeda6407241a', '\xbbbaa7e5539bba658bdd4cfed36a927bc1eae8ec806218ac254c89f90c715e56', '\xe868055924cc55ccb91cabca718b48cab0523fab78b17075890d37a915e10e94', 'conv_jzap625uqifh', '\x1884f6c36febc5b6fde597c508a92593', '{"conversation":"conv_jzap625uqifh","principal":"in_doubt","n":8,"reason":"in_doubt","detail":"Nobody knows whether refund (call_g5k2xenesvld_1) happened. A person must find out, and resolve it."}');
INSERT INTO bridle.events VALUES (103, '2000-01-01T00:00:01.200Z', 'released', 'run_auti7bs5swfi', '\x96d5bd95803624e3d7c61ad5eebbc8b74f0be20c83beee403eb90e684d2f9943', '\xe868055924cc55ccb91cabca718b48cab0523fab78b17075890d37a915e10e94', '\x2078352ba073c8a87b41163192c5269bd6e56405af0c6269359d96592bc98351', 'conv_nofgfwltdxhw', '\x18be807528d60836a780be5c128f92bb', '{"conversation":"conv_nofgfwltdxhw","principal":"asked","n":6,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (104, '2000-01-01T00:00:01.200Z', 'stopped', 'run_auti7bs5swfi', '\x538e105dc39be7bb68e412e9741b9e6392378ceb9cf538c41633121456cc4ece', '\x2078352ba073c8a87b41163192c5269bd6e56405af0c6269359d96592bc98351', '\xf6181385c8c0589fdeaede8dadb59c08c814e0cc308649e66ba1268ecbef880a', 'conv_nofgfwltdxhw', '\x3951a544c12c6dbc0910187d2754295a', '{"conversation":"conv_nofgfwltdxhw","principal":"asked","n":7,"reason":"approval","detail":"The user is asked to confirm close."}');
INSERT INTO bridle.events VALUES (105, '2000-01-01T00:00:01.200Z', 'rotated', '', '\x450496b90cb9d654774b3cac17b963597900131b897afb11ffe5a39445a3905e', '\xf6181385c8c0589fdeaede8dadb59c08c814e0cc308649e66ba1268ecbef880a', '\x36a72a367ab398c4ca7295880e01f5acd615faae2fed0434e0781a909eb9b244', '', '\x7421cd85ef1f2a1982d8b425adb654b2', '{"previous":"bridle+09412796+AVH0vsYODkBAJCtnxjN8tzkn2+dLc0B5HtP/0Mg7mXo9","key":"bridle+ba01b4fd+ASewGwAJnsivWc0M+KFx1/EALGTEEwvCnifX+0V/pFkI","by":"dana","verified":false}');



INSERT INTO bridle.format VALUES (1);
INSERT INTO bridle.format VALUES (2);
INSERT INTO bridle.format VALUES (3);



INSERT INTO bridle.instance VALUES ('7724783633038730519/00000001/119253/119510', 1, '0bc8257257ee4bd95cfdee07bf437948ee4c7574f9f247f756d14dc3d8ff19878b12749aaedc5474fa7444b4201162fb5c002fdd33cc31f90a7b971e', 0, '');






INSERT INTO bridle.locks VALUES ('ffd616a21f0fb29935218027bdf08488', 'run_g5k2xenesvld', 'call_g5k2xenesvld_1', 'in_doubt', 'lock');



INSERT INTO bridle.open_approvals VALUES (21, 'apr_z2oriiuafzjh_1', 'run_z2oriiuafzjh', 946944000000, true);
INSERT INTO bridle.open_approvals VALUES (40, 'apr_auti7bs5swfi_1', 'run_auti7bs5swfi', 946944000000, false);
INSERT INTO bridle.open_approvals VALUES (92, 'apr_w4jln3oiyiyz_1', 'run_w4jln3oiyiyz', 946944001200, true);






INSERT INTO bridle.pauses VALUES ('shop', 'mail');



INSERT INTO bridle.policies VALUES ('e4b25a9a9a12c503b8e3f456cc7cb2f479ed1e993d5dece702698d6430cececc', 'shop', 0);












INSERT INTO bridle.river_migration VALUES ('main', 1, '2026-12-29 19:31:17.173476+00');
INSERT INTO bridle.river_migration VALUES ('main', 2, '2026-12-29 19:31:17.185812+00');
INSERT INTO bridle.river_migration VALUES ('main', 3, '2026-12-29 19:31:17.225444+00');
INSERT INTO bridle.river_migration VALUES ('main', 4, '2026-12-29 19:31:17.228943+00');
INSERT INTO bridle.river_migration VALUES ('main', 5, '2026-12-29 19:31:17.240074+00');
INSERT INTO bridle.river_migration VALUES ('main', 6, '2026-12-29 19:31:17.253486+00');
INSERT INTO bridle.river_migration VALUES ('main', 7, '2026-12-29 19:31:17.256483+00');
INSERT INTO bridle.river_migration VALUES ('main', 8, '2026-12-29 19:31:17.262442+00');









INSERT INTO bridle.runs VALUES (1, 'run_6agnw46plmbg', 'conv_sw4oagox3dwa', 1, 'shop', 'paid', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0);
INSERT INTO bridle.runs VALUES (9, 'run_76ia7we6nd6a', 'conv_dcseui3fgzak', 1, 'shop', 'edited', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0);
INSERT INTO bridle.runs VALUES (19, 'run_z2oriiuafzjh', 'conv_nwevc5svu4mm', 1, 'shop', 'waiting', 'blocked', 'approval', 946684800000, 946684801200, 'library', false, false, 0);
INSERT INTO bridle.runs VALUES (23, 'run_sakygmywl6up', 'conv_66s5g7sj622l', 1, 'shop', 'cancelled', 'cancelled', 'cancelled', 946684800000, 946684800000, 'library', false, false, 0);
INSERT INTO bridle.runs VALUES (28, 'run_kxszpclmnltj', 'conv_gqpxk7vpoji2', 1, 'shop', 'locked', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0);
INSERT INTO bridle.runs VALUES (33, 'run_rocdd7flfi3g', 'conv_eevd4dyojinv', 1, 'shop', 'unlocked', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0);
INSERT INTO bridle.runs VALUES (38, 'run_auti7bs5swfi', 'conv_nofgfwltdxhw', 1, 'shop', 'asked', 'blocked', 'approval', 946684800000, 946684801200, 'library', false, false, 0);
INSERT INTO bridle.runs VALUES (42, 'run_fxlog76gcp2m', 'conv_yq7c5aayouag', 1, 'shop', 'confirmed', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0);
INSERT INTO bridle.runs VALUES (52, 'run_uk3iktcc63tc', 'conv_jbsmhjukd5pj', 1, 'shop', 'withdrawn', 'cancelled', 'cancelled', 946684800000, 946684800000, 'library', false, false, 0);
INSERT INTO bridle.runs VALUES (58, 'run_acn5krudgyah', 'conv_jbsmhjukd5pj', 2, 'shop', 'withdrawn', 'done', 'answered', 946684800000, 946684800000, 'library', false, false, 0);
INSERT INTO bridle.runs VALUES (71, 'run_g5k2xenesvld', 'conv_jzap625uqifh', 1, 'shop', 'in_doubt', 'blocked', 'in_doubt', 946684800000, 946684801200, 'library', false, false, 0);
INSERT INTO bridle.runs VALUES (76, 'run_qlzsgvgvdfpr', 'conv_gg5iycvnnqfx', 1, 'shop', 'resolved', 'done', 'answered', 946684800000, 946684801200, 'library', false, false, 0);
INSERT INTO bridle.runs VALUES (90, 'run_w4jln3oiyiyz', 'conv_zbffzu7rfyfj', 1, 'shop', 'held', 'blocked', 'restored', 946684801200, 946684801200, 'library', false, false, 0);









INSERT INTO bridle.standings VALUES ('d967ac1a76581d4b873d3a6589434a26', 'locked', 100, true);









INSERT INTO bridle.unsure_writes VALUES ('ada30d9e857c6b9b39c98ffe62c4d258', 'call_g5k2xenesvld_1', 'in_doubt', 946684800000);
INSERT INTO bridle.unsure_writes VALUES ('b4263a40df520be258ba8d50e5599651', 'call_qlzsgvgvdfpr_1', 'settled', 946684801200);



SELECT pg_catalog.setval('bridle.river_job_id_seq', 1, false);



SELECT pg_catalog.setval('bridle.river_notification_id_seq', 1, false);



ALTER TABLE ONLY bridle.api_keys
    ADD CONSTRAINT api_keys_hash_key UNIQUE (hash);



ALTER TABLE ONLY bridle.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);



ALTER TABLE ONLY bridle.charges
    ADD CONSTRAINT charges_pkey PRIMARY KEY (bucket, at_ms, seq);



ALTER TABLE ONLY bridle.cursors
    ADD CONSTRAINT cursors_pkey PRIMARY KEY (name);



ALTER TABLE ONLY bridle.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (seq);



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



ALTER TABLE ONLY bridle.unguarded_servers
    ADD CONSTRAINT unguarded_servers_pkey PRIMARY KEY (agent);



ALTER TABLE ONLY bridle.unsure_writes
    ADD CONSTRAINT unsure_writes_pkey PRIMARY KEY (name, call_id);



ALTER TABLE ONLY bridle.locks
    ADD CONSTRAINT write_locks_pkey PRIMARY KEY (name);



CREATE INDEX charges_by_call ON bridle.charges USING btree (call_id);



CREATE INDEX charges_by_time ON bridle.charges USING btree (at_ms);



CREATE INDEX events_by_conversation ON bridle.events USING btree (conversation, seq);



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



CREATE INDEX runs_by_principal ON bridle.runs USING btree (principal, seq);



CREATE INDEX runs_by_state ON bridle.runs USING btree (state, seq);



CREATE INDEX runs_ready ON bridle.runs USING btree (seq) WHERE ready;



CREATE INDEX runs_to_retry ON bridle.runs USING btree (retry_ms) WHERE (retry_ms > 0);



CREATE INDEX unsure_writes_by_call ON bridle.unsure_writes USING btree (call_id);



CREATE INDEX unsure_writes_by_time ON bridle.unsure_writes USING btree (at_ms);



CREATE INDEX write_locks_by_call ON bridle.locks USING btree (call_id);




