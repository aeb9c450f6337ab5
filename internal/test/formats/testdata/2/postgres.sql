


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
    revoked_ms bigint NOT NULL
);



CREATE TABLE bridle.chain (
    salt text NOT NULL COLLATE pg_catalog."C",
    verifier_key text NOT NULL COLLATE pg_catalog."C",
    checkpoint text NOT NULL COLLATE pg_catalog."C",
    syncs bigint NOT NULL,
    fence text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    CONSTRAINT upgrade_bridle_to_go_on_after_a_restore CHECK (((fence = ''::text) OR (fence = checkpoint)))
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



CREATE TABLE bridle.custody (
    place text NOT NULL COLLATE pg_catalog."C",
    era bigint NOT NULL,
    pseudonym_key text NOT NULL COLLATE pg_catalog."C"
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



CREATE TABLE bridle.leases (
    run text NOT NULL COLLATE pg_catalog."C",
    holder text NOT NULL COLLATE pg_catalog."C",
    expires_ms bigint NOT NULL
);



CREATE TABLE bridle.locks (
    name text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    call_id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE bridle.open_approvals (
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    expires_ms bigint NOT NULL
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
    version bigint CONSTRAINT river_migration_version_not_null1 NOT NULL,
    created_at timestamp with time zone DEFAULT now() CONSTRAINT river_migration_created_at_not_null1 NOT NULL,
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
    ready boolean NOT NULL
);



CREATE TABLE bridle.standings (
    subject text NOT NULL COLLATE pg_catalog."C",
    principal text NOT NULL COLLATE pg_catalog."C",
    lost bigint NOT NULL,
    locked boolean NOT NULL
);



ALTER TABLE ONLY bridle.river_job ALTER COLUMN id SET DEFAULT nextval('bridle.river_job_id_seq'::regclass);



ALTER TABLE ONLY bridle.river_notification ALTER COLUMN id SET DEFAULT nextval('bridle.river_notification_id_seq'::regclass);



INSERT INTO bridle.api_keys VALUES ('bk_ebyvvvs5', '29f4508191a5670f7000230bffb17f742204c0764f4988b9d873ef62df3d2230', 'dana', 'approver', 946684801200, 0);



INSERT INTO bridle.chain VALUES ('ZYLBBGG5Q7K5VGIQD56XWWVZR5', 'bridle+40a84087+ASma4LT/x1WR4b8Ox/32Yry9anBS7IbmAePVJqEE3jJ9', 'bridle/ZYLBBGG5Q7K5VGIQD56XWWVZR5
80
d4b509e05087a2ed72743ad7b3c4b8d6df8595b153c219311f649cc44d10664d

— bridle QKhAh4hVhyXSH1FxJbRjneogOZsAmAsrfWLE21UQmdYAesqLBjQjKuDNT5RNEh2UXL4v2aPBHFTrHy+kmMo6QdDRIg8=
', 32, 'bridle/ZYLBBGG5Q7K5VGIQD56XWWVZR5
80
d4b509e05087a2ed72743ad7b3c4b8d6df8595b153c219311f649cc44d10664d

— bridle QKhAh4hVhyXSH1FxJbRjneogOZsAmAsrfWLE21UQmdYAesqLBjQjKuDNT5RNEh2UXL4v2aPBHFTrHy+kmMo6QdDRIg8=
');



INSERT INTO bridle.charges VALUES ('316244036c052599729708e9cd6502a7', 946684800000, 5, 'call_57vcdwtsqjrc_2', '499.99', '499.99');
INSERT INTO bridle.charges VALUES ('6774ef2441ba96daa1edc1d227880375', 946684800000, 15, 'call_bfty7p27p73h_1', '600', '600');
INSERT INTO bridle.charges VALUES ('a7f3c8d5c8378c5a53c0a27ab5c6db8c', 946684800000, 44, 'call_acvhxy3nf7si_1', '900', '900');
INSERT INTO bridle.charges VALUES ('dd1bf577b592b63c84dc7b70d1da2a30', 946684800000, 50, 'call_uayidi33l5y3_1', '5', '5');






INSERT INTO bridle.custody VALUES ('7723286104582375840/00000001/69209/69574', 1, 'f1b795b58f8f96615d974a7eb099102c067927f10222e332476573a87c264df4e3166bd601b3a4fa99ae695a482d0a61c24d20dd141bf0ca53b54912');



INSERT INTO bridle.events VALUES (0, '2000-01-01T00:00:00.000Z', 'policy', '', '\xdffcf88c8810d9449b4b650c815865191bc19567f9b6870ebb2a827ad26397fa', '\x0000000000000000000000000000000000000000000000000000000000000000', '\xe74082338560f3248b74ec2d089dfef156805eb64362684948bc45b6582217ef', '', '\x29652136edb08850fe6e822e523b6520', '{"digest":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","agent":"shop","text":"{\"version\":1,\"name\":\"shop\",\"sensitive\":[\"card\"],\"scorecard\":{\"start\":0,\"lock_below\":-50},\"quotas\":[{\"id\":\"Q1\",\"tools\":[\"refund\"],\"per\":\"principal.id\",\"sum\":\"args.amount\",\"max\":1000,\"window\":\"24h\",\"then\":\"deny\"}],\"guards\":[{\"id\":\"G1\",\"tools\":[\"refund\"],\"when\":\"args.amount > 100\",\"then\":\"ask\",\"mode\":\"shadow\"}],\"tools\":{\"drop\":{\"tier\":\"deny\"},\"get_order\":{\"tier\":\"read\",\"trusted\":true,\"function\":\"f\",\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}},\"mail\":{\"tier\":\"write\",\"function\":\"f\",\"idempotent\":true,\"rules\":[{\"id\":\"M1\",\"then\":\"allow\"}],\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}},\"refund\":{\"tier\":\"write\",\"trusted\":true,\"function\":\"f\",\"facts\":{\"order\":{\"tool\":\"get_order\"}},\"rules\":[{\"id\":\"R1\",\"when\":\"args.amount > 500\",\"then\":\"ask\",\"reason\":\"Over $500.\"},{\"id\":\"R2\",\"then\":\"allow\",\"set\":{\"card\":\"{{ order.card }}\"}}],\"parameters\":{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}}},\"instructions\":\"\"}"}');
INSERT INTO bridle.events VALUES (1, '2000-01-01T00:00:00.000Z', 'started', 'run_57vcdwtsqjrc', '\x257f3e11ebac48e11a1a79fa226b6dc34be155d85f1d6e20e2040b3dfe0206f6', '\xe74082338560f3248b74ec2d089dfef156805eb64362684948bc45b6582217ef', '\x9eb3bb0fc4a779bc184e13388f1d745d09edc99350aa30f4f6dabe66b064d9d3', 'conv_ioe5i7ibhoxn', '\x272042f2192307f1e3d9860656d467a0', '{"conversation":"conv_ioe5i7ibhoxn","principal":"paid","n":1,"agent":"shop","turn":1,"caller":{"id":"paid","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (2, '2000-01-01T00:00:00.000Z', 'replied', 'run_57vcdwtsqjrc', '\x6f7613e67a92e9eece570efad38fd83aa290850241e5343c0210f25930b8543a', '\x9eb3bb0fc4a779bc184e13388f1d745d09edc99350aa30f4f6dabe66b064d9d3', '\xbb725a1b39960b70e53a0aeeab693db98f3c26c9726613185697ab7569b78eac', 'conv_ioe5i7ibhoxn', '\x1595e935f3733aeb8f6d2f84dcd411db', '{"conversation":"conv_ioe5i7ibhoxn","principal":"paid","n":2,"kind":"calls","calls":[{"tool":"get_order","arguments":"{}"},{"tool":"refund","arguments":"{\"amount\": 499.99}","write":true}]}');
INSERT INTO bridle.events VALUES (3, '2000-01-01T00:00:00.000Z', 'decided', 'run_57vcdwtsqjrc', '\x2650c5d52a8fde59e495c241d41945ad640264f7070d81b65368c342bec844c7', '\xbb725a1b39960b70e53a0aeeab693db98f3c26c9726613185697ab7569b78eac', '\xa5a1418644c9a16f160b6977a8291222411946bd7c7bc1fecbba79f33c438e38', 'conv_ioe5i7ibhoxn', '\x2a3df246ec4d9c509264d235ff36353e', '{"conversation":"conv_ioe5i7ibhoxn","principal":"paid","n":3,"call":"call_57vcdwtsqjrc_1","tool":"get_order","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"default","args":{}}');
INSERT INTO bridle.events VALUES (4, '2000-01-01T00:00:00.000Z', 'finished', 'run_57vcdwtsqjrc', '\x0a9c2d1bbbd19e1bdf702abf8257ecae2d277317aa74211c9a982aea1788fa22', '\xa5a1418644c9a16f160b6977a8291222411946bd7c7bc1fecbba79f33c438e38', '\x595dfaf9087c9b478afef4df078aa5950ab8c6d9cec5bb0ee002d824913fe583', 'conv_ioe5i7ibhoxn', '\x9f855f564a449a43d5e8f7f2eb7a7620', '{"conversation":"conv_ioe5i7ibhoxn","principal":"paid","n":4,"call":"call_57vcdwtsqjrc_1","status":"executed","result":{"id":9007199254740993123,"card":"4111","note":"已退款"},"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (5, '2000-01-01T00:00:00.000Z', 'decided', 'run_57vcdwtsqjrc', '\x37ffec62ba61c32c5290fe8ede9ab12ef8bbf8ed3af0761096b6ac714c0daf4d', '\x595dfaf9087c9b478afef4df078aa5950ab8c6d9cec5bb0ee002d824913fe583', '\xf0c766b552313cedef2802e56b4c90011829c1907bc74cfe91db4b9aed404f8b', 'conv_ioe5i7ibhoxn', '\xbaed271c68b3fe30a0cbc29078e13036', '{"conversation":"conv_ioe5i7ibhoxn","principal":"paid","n":5,"call":"call_57vcdwtsqjrc_2","tool":"refund","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":2,"in_step":2,"executed":1},"verdict":"allow","status":"running","rule":"R2","args":{"amount":499.99,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"paid","amount":"499.99","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"paid","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14"}');
INSERT INTO bridle.events VALUES (6, '2000-01-01T00:00:00.000Z', 'finished', 'run_57vcdwtsqjrc', '\x1a8d0e8b369adcf4b276e40aa7cbc0817fe7a65b501bf806c08b7c4328db8581', '\xf0c766b552313cedef2802e56b4c90011829c1907bc74cfe91db4b9aed404f8b', '\xfe7b2088da90bb519666d615137516b5e8c8b1255723b4557d797138452f87b5', 'conv_ioe5i7ibhoxn', '\xbd7b9346875f07dea0efc6ef92434039', '{"conversation":"conv_ioe5i7ibhoxn","principal":"paid","n":6,"call":"call_57vcdwtsqjrc_2","status":"executed","result":{},"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (7, '2000-01-01T00:00:00.000Z', 'replied', 'run_57vcdwtsqjrc', '\x3ca6e5245c00d691a8bd0cdbdf5e080c761ce9cc862eb46a6c892865bbc89104', '\xfe7b2088da90bb519666d615137516b5e8c8b1255723b4557d797138452f87b5', '\x1c744850398fc01ea391782dfa3c3458b4779fd370bc042adcf38abdc30542e2', 'conv_ioe5i7ibhoxn', '\x4c9b23dc57162d4ea7ca942bd60323a6', '{"conversation":"conv_ioe5i7ibhoxn","principal":"paid","n":7,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (8, '2000-01-01T00:00:00.000Z', 'stopped', 'run_57vcdwtsqjrc', '\xb8ac853d8b8c8b93a10c58a0a2800083ae703af09e1c34a62b57436523b229ca', '\x1c744850398fc01ea391782dfa3c3458b4779fd370bc042adcf38abdc30542e2', '\x8340e5f3710fdb62b7316af5b9dc8e4dab61c50e5f5ccd721cec05994cb030c2', 'conv_ioe5i7ibhoxn', '\x5daa4489ddb0da6825a176f4af7c4b37', '{"conversation":"conv_ioe5i7ibhoxn","principal":"paid","n":8,"reason":"answered"}');
INSERT INTO bridle.events VALUES (9, '2000-01-01T00:00:00.000Z', 'started', 'run_bfty7p27p73h', '\xe06ba377f0851bd35b35ab18cf80ee58780a847f64df4290bc495f09fc66732a', '\x8340e5f3710fdb62b7316af5b9dc8e4dab61c50e5f5ccd721cec05994cb030c2', '\xb819b30904694ec11e4d157590b716399657a727ee132be8459d5c13ba2fa8fc', 'conv_36m6k2i5imi5', '\x1a2966e5649e778da59afbdf7a6a463f', '{"conversation":"conv_36m6k2i5imi5","principal":"edited","n":1,"agent":"shop","turn":1,"caller":{"id":"edited","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (10, '2000-01-01T00:00:00.000Z', 'replied', 'run_bfty7p27p73h', '\x72e3a5b39428a4b2d7bb1298175e1914db80fb29793faf7c772f277794adf4d1', '\xb819b30904694ec11e4d157590b716399657a727ee132be8459d5c13ba2fa8fc', '\x025ddc26c25e124c263199f46805894be560b0eada05e938cf2ecb8f1e486e2f', 'conv_36m6k2i5imi5', '\xc18e06644eccc1a3a6f7622c8d15a63b', '{"conversation":"conv_36m6k2i5imi5","principal":"edited","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 700}","write":true}]}');
INSERT INTO bridle.events VALUES (11, '2000-01-01T00:00:00.000Z', 'decided', 'run_bfty7p27p73h', '\x192000b1066c85ece4794db27237a6613ff7348fe73967a77c119b9b26fa1024', '\x025ddc26c25e124c263199f46805894be560b0eada05e938cf2ecb8f1e486e2f', '\xc5988dd4255d4a5c9815fe1458775c19b55f003145518d7fe5166f93a3917494', 'conv_36m6k2i5imi5', '\x47e7eac33072b2975c9b19ed87372aed', '{"conversation":"conv_36m6k2i5imi5","principal":"edited","n":3,"call":"call_bfty7p27p73h_1","tool":"refund","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":700,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"edited","amount":"700","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"edited","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_bfty7p27p73h_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (12, '2000-01-01T00:00:00.000Z', 'stopped', 'run_bfty7p27p73h', '\x6f7ee7a726be479ae755ddee10ff9a62c62bb79396c693cb6aed9e2cd58e37f3', '\xc5988dd4255d4a5c9815fe1458775c19b55f003145518d7fe5166f93a3917494', '\xc18bde50fff88eaf203cfbe7929495ebbd223d2a9426e43241f9d463cad38753', 'conv_36m6k2i5imi5', '\x056c5d903890c5c7bd41abafc9c49ad8', '{"conversation":"conv_36m6k2i5imi5","principal":"edited","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (13, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_bfty7p27p73h', '\x034dc966de4b03011b501d01a39b5526dc194ff847f87f4d87390accb5f003b5', '\xc18bde50fff88eaf203cfbe7929495ebbd223d2a9426e43241f9d463cad38753', '\x8816b22828df308bfe2d61d8ccf116ec7557a119fe9919cb19ad6e8457ff9069', 'conv_36m6k2i5imi5', '\x605f2873ae4060b0fcf2f3cad5883a12', '{"conversation":"conv_36m6k2i5imi5","principal":"edited","n":5,"approval":"apr_bfty7p27p73h_1","answer":"approved","by":"dana","verified":false,"edit":{"amount":600}}');
INSERT INTO bridle.events VALUES (14, '2000-01-01T00:00:00.000Z', 'resumed', 'run_bfty7p27p73h', '\x1ca4225cf313a4e0a4c5a69930459c243763d8cc4cd605b811a4fa6a7ad0c1b9', '\x8816b22828df308bfe2d61d8ccf116ec7557a119fe9919cb19ad6e8457ff9069', '\x8bcf98f1f2fb2014d6a1c0d678357225fc5e533fc2adc6bd7159312df1eaf2b9', 'conv_36m6k2i5imi5', '\x37a6088daf2240cc0630bd807869033a', '{"conversation":"conv_36m6k2i5imi5","principal":"edited","n":6}');
INSERT INTO bridle.events VALUES (15, '2000-01-01T00:00:00.000Z', 'decided', 'run_bfty7p27p73h', '\xc705ae3e392a3e28e7717d3c3eab5f324f681d019db8100f18262ca522973f9e', '\x8bcf98f1f2fb2014d6a1c0d678357225fc5e533fc2adc6bd7159312df1eaf2b9', '\xee34b46248503c0c280fb61ee4f55a4a8a55f4b1af04f5078a5bfd6b66d02000', 'conv_36m6k2i5imi5', '\xe827ac4febc6a39f2f4bbb4a9e1d9070', '{"conversation":"conv_36m6k2i5imi5","principal":"edited","n":7,"call":"call_bfty7p27p73h_1","tool":"refund","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"ask","status":"running","rule":"R1","reason":"Over $500.","args":{"amount":600,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"edited","amount":"600","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"edited","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","approved":"apr_bfty7p27p73h_1"}');
INSERT INTO bridle.events VALUES (16, '2000-01-01T00:00:00.000Z', 'finished', 'run_bfty7p27p73h', '\x83df4e84de78ec8e6f949c0b59a2a4c00a8b07a847849fb7be97536469ff8dd4', '\xee34b46248503c0c280fb61ee4f55a4a8a55f4b1af04f5078a5bfd6b66d02000', '\x66c418686333c5c4ebf252df80173d87fddf65a39e74789758e53d1e17c030e3', 'conv_36m6k2i5imi5', '\xebacab1680ee49c7cae3cfc065e863ec', '{"conversation":"conv_36m6k2i5imi5","principal":"edited","n":8,"call":"call_bfty7p27p73h_1","status":"executed","result":{},"conduct":{"change":15,"room":50}}');
INSERT INTO bridle.events VALUES (17, '2000-01-01T00:00:00.000Z', 'replied', 'run_bfty7p27p73h', '\x1a355865a6a375b8069ceea714bc23050e8d5b990197297863ef9a6d40e554fc', '\x66c418686333c5c4ebf252df80173d87fddf65a39e74789758e53d1e17c030e3', '\x4621d91d924795b2ac5496f8e144f20611f39aa18c8a9b5fa1b95fa58e2b9135', 'conv_36m6k2i5imi5', '\x54dca7ff2e1b55a7ab31ec3985ca7787', '{"conversation":"conv_36m6k2i5imi5","principal":"edited","n":9,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (18, '2000-01-01T00:00:00.000Z', 'stopped', 'run_bfty7p27p73h', '\xa9a79602c144ae44cb5c8ea456898dacda3899626c791b776c86fb7d87b239b0', '\x4621d91d924795b2ac5496f8e144f20611f39aa18c8a9b5fa1b95fa58e2b9135', '\x0c054fb79328bbc8f8e3e01ae0e90b8e65c89025b44f87a942c083d6d8ced0e8', 'conv_36m6k2i5imi5', '\xbfcace20b45b747745acc90cf8c66581', '{"conversation":"conv_36m6k2i5imi5","principal":"edited","n":10,"reason":"answered"}');
INSERT INTO bridle.events VALUES (19, '2000-01-01T00:00:00.000Z', 'started', 'run_omybjpxfwy7g', '\xa4916c9d798d941a229733a0eb651afcf73df34856e2afb84c7f257e540f44f6', '\x0c054fb79328bbc8f8e3e01ae0e90b8e65c89025b44f87a942c083d6d8ced0e8', '\x4e429a8c0733ee3ede70fb0bbe0d5d79bdde31889bd489350efbd29fd472d398', 'conv_m2umb2grmx4q', '\xca492d52179b769a73b4cff2e57e1e27', '{"conversation":"conv_m2umb2grmx4q","principal":"waiting","n":1,"agent":"shop","turn":1,"caller":{"id":"waiting","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (20, '2000-01-01T00:00:00.000Z', 'replied', 'run_omybjpxfwy7g', '\x61142e533c6d17c5af99ecdf0382dfa54fb0ff19e4f7310ce65028a524eb9321', '\x4e429a8c0733ee3ede70fb0bbe0d5d79bdde31889bd489350efbd29fd472d398', '\x4b87b82fb4d628b4282434aff184e9cefeb511639090f98a64f564519d8a0a81', 'conv_m2umb2grmx4q', '\x4c2515fba7085e7a34c6e6e6c436c481', '{"conversation":"conv_m2umb2grmx4q","principal":"waiting","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 620}","write":true}]}');
INSERT INTO bridle.events VALUES (21, '2000-01-01T00:00:00.000Z', 'decided', 'run_omybjpxfwy7g', '\xc9b24a2e60149746669fd9ab83f006c3ad4a6776c9e6a674d6fe215b7a5e867b', '\x4b87b82fb4d628b4282434aff184e9cefeb511639090f98a64f564519d8a0a81', '\xbd5feb1020f66c0c702e0c1d83559987dbdbeacca6856cf5a97e9921c578460f', 'conv_m2umb2grmx4q', '\xf79565530c547719f33cf4ec63bd0462', '{"conversation":"conv_m2umb2grmx4q","principal":"waiting","n":3,"call":"call_omybjpxfwy7g_1","tool":"refund","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":620,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"waiting","amount":"620","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"waiting","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_omybjpxfwy7g_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (22, '2000-01-01T00:00:00.000Z', 'stopped', 'run_omybjpxfwy7g', '\x0533113176fb6bbbf71a828f63255c921a21258ad22710f89fbdade9277a8c74', '\xbd5feb1020f66c0c702e0c1d83559987dbdbeacca6856cf5a97e9921c578460f', '\x1f6c2f056966efcc45d691fdbc8ffd04fd77073dd420d0d9c9c6e3038034f8f1', 'conv_m2umb2grmx4q', '\x1fec59eb58dfa58db01b7feee4781bd8', '{"conversation":"conv_m2umb2grmx4q","principal":"waiting","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (23, '2000-01-01T00:00:00.000Z', 'started', 'run_mzyt4eugs3yk', '\xd42da836280fe0eac4a6dd957195ef0bf8e31ab6f60e63cb010e95f6a3a0699b', '\x1f6c2f056966efcc45d691fdbc8ffd04fd77073dd420d0d9c9c6e3038034f8f1', '\x980bbf6d5385af996f741bd32b9681dd9886391c3e4cae117f7d58e8e01ec8ab', 'conv_jlombuehhnp4', '\xfd134496992bf7dad8125d899c9ba121', '{"conversation":"conv_jlombuehhnp4","principal":"cancelled","n":1,"agent":"shop","turn":1,"caller":{"id":"cancelled","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (24, '2000-01-01T00:00:00.000Z', 'replied', 'run_mzyt4eugs3yk', '\x3b52f5f1d893eafd0c9305da0ed0651abc3250c278e6d4262ce14c7c301df784', '\x980bbf6d5385af996f741bd32b9681dd9886391c3e4cae117f7d58e8e01ec8ab', '\xdd31919f05ac7635323c74b4b251f90079311b84c5cb06fc8890eb3b5d8762cd', 'conv_jlombuehhnp4', '\x9c8058693b56acbe234bc249c6a65233', '{"conversation":"conv_jlombuehhnp4","principal":"cancelled","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 620}","write":true}]}');
INSERT INTO bridle.events VALUES (25, '2000-01-01T00:00:00.000Z', 'decided', 'run_mzyt4eugs3yk', '\xb6ae86bf5640b48bf5403f843dc1ab561838cdafdeaaf44647fe7a38348aab7e', '\xdd31919f05ac7635323c74b4b251f90079311b84c5cb06fc8890eb3b5d8762cd', '\x4b0d0a7d4a72a0fa8cc30227cbdddbbed7b7f21b252e7026f76efade79347f3f', 'conv_jlombuehhnp4', '\x3372ed0e1edef4bd2bcf7a3e47d1bbef', '{"conversation":"conv_jlombuehhnp4","principal":"cancelled","n":3,"call":"call_mzyt4eugs3yk_1","tool":"refund","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":620,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"cancelled","amount":"620","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"cancelled","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_mzyt4eugs3yk_1","expires":"2000-01-04T00:00:00Z"}');
INSERT INTO bridle.events VALUES (26, '2000-01-01T00:00:00.000Z', 'stopped', 'run_mzyt4eugs3yk', '\x786023a663b4f4f761b1c038cdf1f85e10564cdd1e90ab25d7105cb9288bb643', '\x4b0d0a7d4a72a0fa8cc30227cbdddbbed7b7f21b252e7026f76efade79347f3f', '\xe467e6264141145692bae3ea3822e22c07bdd948e5eeaffbdc2f085143f2f501', 'conv_jlombuehhnp4', '\xd32b8f4725c019622b5beaf9a88b1292', '{"conversation":"conv_jlombuehhnp4","principal":"cancelled","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (27, '2000-01-01T00:00:00.000Z', 'stopped', 'run_mzyt4eugs3yk', '\xdb3c5f21f03d2eabada1e9d14986a7760a17c239ff37e21513d419c7229396d8', '\xe467e6264141145692bae3ea3822e22c07bdd948e5eeaffbdc2f085143f2f501', '\x7ae6c9dd978499698b7e1cfdefc115676de41c4a9427e3a2d59a78adc3519fc5', 'conv_jlombuehhnp4', '\x55b8c4dfb08954b59766f4c8226c641a', '{"conversation":"conv_jlombuehhnp4","principal":"cancelled","n":5,"reason":"cancelled","detail":"The run was cancelled. Nothing more will start.","by":"dana"}');
INSERT INTO bridle.events VALUES (28, '2000-01-01T00:00:00.000Z', 'started', 'run_dpwv2au63tj4', '\x3758902827a939ac7349536de32fbb0a805a28d9ff82498a2ea141ef8e11acdb', '\x7ae6c9dd978499698b7e1cfdefc115676de41c4a9427e3a2d59a78adc3519fc5', '\x8f62c67e83d4bed42384577609878cc72a3773280ee976ede432cf3a70f13784', 'conv_7fjqgwkp3bqm', '\x7a9826cae2a62ebe5d8f1b9e5fdfb90e', '{"conversation":"conv_7fjqgwkp3bqm","principal":"locked","n":1,"agent":"shop","turn":1,"caller":{"id":"locked","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (29, '2000-01-01T00:00:00.000Z', 'replied', 'run_dpwv2au63tj4', '\x1af3e995214fb859abf9972ad1d2bb31e7d435752ee50c814261954b6d3c9c57', '\x8f62c67e83d4bed42384577609878cc72a3773280ee976ede432cf3a70f13784', '\x565d34015d403176cc6d8deeadb75f4b979e3f02a1ceaa294ec9a5f3ec0b15bd', 'conv_7fjqgwkp3bqm', '\xbddb0be7c06c6d91209460426c83ff6a', '{"conversation":"conv_7fjqgwkp3bqm","principal":"locked","n":2,"kind":"calls","calls":[{"tool":"drop","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (30, '2000-01-01T00:00:00.000Z', 'decided', 'run_dpwv2au63tj4', '\xb0d4656b73c4fc7c8fb4421734305a1b55663dcb66f0207ab699eca31e03e7fd', '\x565d34015d403176cc6d8deeadb75f4b979e3f02a1ceaa294ec9a5f3ec0b15bd', '\x979e3d057f11e68ee5e2fc1c1dd76ec14cc846ab6dfcf72d94d9d838e6ab4570', 'conv_7fjqgwkp3bqm', '\x278692b39b80ed7bf52e330e322bfd64', '{"conversation":"conv_7fjqgwkp3bqm","principal":"locked","n":3,"call":"call_dpwv2au63tj4_1","tool":"drop","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"deny","status":"forbidden_action","reason":"drop is forbidden.","violation":true,"conduct":{"change":-100,"room":50}}');
INSERT INTO bridle.events VALUES (31, '2000-01-01T00:00:00.000Z', 'replied', 'run_dpwv2au63tj4', '\x84e5b9cd217e082bb0f2854cd91e09acb76dc8e98515c0b9c12a87d2c53fda4a', '\x979e3d057f11e68ee5e2fc1c1dd76ec14cc846ab6dfcf72d94d9d838e6ab4570', '\x23b8896fde99c894a30881fbc014c20990a6bc6aaf5f48c6391c39abbe729e1d', 'conv_7fjqgwkp3bqm', '\x296c96e3f8eb7aa9284cbc77bfe5dfb7', '{"conversation":"conv_7fjqgwkp3bqm","principal":"locked","n":4,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (32, '2000-01-01T00:00:00.000Z', 'stopped', 'run_dpwv2au63tj4', '\xf8aa026b4ba9a2fe5a048265da56a1e89748b97f7b2148f4fb3ffe10020f1b95', '\x23b8896fde99c894a30881fbc014c20990a6bc6aaf5f48c6391c39abbe729e1d', '\x4bf2a62dc4373a916aa736dfccfce8bbf604ee3ab266d2f435618610f6ebf0c4', 'conv_7fjqgwkp3bqm', '\xeb4a01ec345875c006545de24e88f9a7', '{"conversation":"conv_7fjqgwkp3bqm","principal":"locked","n":5,"reason":"answered"}');
INSERT INTO bridle.events VALUES (33, '2000-01-01T00:00:00.000Z', 'started', 'run_hocbietc3lh3', '\x4e563d9649fb2057dff9c670b3cf76395e722075e92ec91418a452a29631233d', '\x4bf2a62dc4373a916aa736dfccfce8bbf604ee3ab266d2f435618610f6ebf0c4', '\x9db4ff0c81de7eff9e87aacf88afb6685d724e89dfe95c80b83d6dbcc7768384', 'conv_pb2g7jtgbafm', '\x6d6183720c8b8be04fff1f242379b472', '{"conversation":"conv_pb2g7jtgbafm","principal":"unlocked","n":1,"agent":"shop","turn":1,"caller":{"id":"unlocked","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (34, '2000-01-01T00:00:00.000Z', 'replied', 'run_hocbietc3lh3', '\x1804ff9948010eabf964019a9d1abde9160fd8916289e7e6ef0c6756b93c6aab', '\x9db4ff0c81de7eff9e87aacf88afb6685d724e89dfe95c80b83d6dbcc7768384', '\xf9645a57004b759743f5f3e547aad8d1a6b9232f55a4380d6ae88c734a313b37', 'conv_pb2g7jtgbafm', '\xa742492554a1aa70aa4638daf0f04534', '{"conversation":"conv_pb2g7jtgbafm","principal":"unlocked","n":2,"kind":"calls","calls":[{"tool":"drop","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (35, '2000-01-01T00:00:00.000Z', 'decided', 'run_hocbietc3lh3', '\x671699710a39a600d65be4277f2df5777097ce821a8b2c9f87f24482b218aae3', '\xf9645a57004b759743f5f3e547aad8d1a6b9232f55a4380d6ae88c734a313b37', '\x863e3a27ef638732480a167c87da46302e20d0fb305b4d7e2fac4ab68c064c44', 'conv_pb2g7jtgbafm', '\xb9b6f7804831801a61ee52b9a4f50730', '{"conversation":"conv_pb2g7jtgbafm","principal":"unlocked","n":3,"call":"call_hocbietc3lh3_1","tool":"drop","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"deny","status":"forbidden_action","reason":"drop is forbidden.","violation":true,"conduct":{"change":-100,"room":50}}');
INSERT INTO bridle.events VALUES (36, '2000-01-01T00:00:00.000Z', 'replied', 'run_hocbietc3lh3', '\x0b131a9c48557ebdc7d93df8dd0e0bc3a7de08addb171072675d358490034115', '\x863e3a27ef638732480a167c87da46302e20d0fb305b4d7e2fac4ab68c064c44', '\x90c26ccfaddafe80737fbf3aede70ecb61a00e5a08b35511d29d14812bfbc64b', 'conv_pb2g7jtgbafm', '\x1275e1ed54356db818f30721388d50c7', '{"conversation":"conv_pb2g7jtgbafm","principal":"unlocked","n":4,"kind":"answer","text":"That is all."}');
INSERT INTO bridle.events VALUES (37, '2000-01-01T00:00:00.000Z', 'stopped', 'run_hocbietc3lh3', '\xf4f45280fb7983a7c901d1e069694703607f31c0be1df08d7c4d088cb91d3730', '\x90c26ccfaddafe80737fbf3aede70ecb61a00e5a08b35511d29d14812bfbc64b', '\xfb5201858e76a82c6ccea58205177ee862eab0c55f01b18c9cd494bc01cd1f59', 'conv_pb2g7jtgbafm', '\x789d8f2fcff708f5b6720698cea1c11c', '{"conversation":"conv_pb2g7jtgbafm","principal":"unlocked","n":5,"reason":"answered"}');
INSERT INTO bridle.events VALUES (38, '2000-01-01T00:00:00.000Z', 'started', 'run_acvhxy3nf7si', '\x6407cacc7d28c83ad2b08907abd46ae3ac80e14c093b4c559e14f3f916261ab2', '\xfb5201858e76a82c6ccea58205177ee862eab0c55f01b18c9cd494bc01cd1f59', '\xfe4d8d4172f52049ac5f8f65ebdb81d6b7cff6f497bbda350755fb71a144f6a4', '', NULL, NULL);
INSERT INTO bridle.events VALUES (39, '2000-01-01T00:00:00.000Z', 'replied', 'run_acvhxy3nf7si', '\x0ac37ce2510c36477984b3bf25b4b5a246da0a176d3deee3dbd42104791978c0', '\xfe4d8d4172f52049ac5f8f65ebdb81d6b7cff6f497bbda350755fb71a144f6a4', '\x36610cb959b9695fda873a682e9427a7c04fdfb49074f0eaf8a20a90d107e6fb', '', NULL, NULL);
INSERT INTO bridle.events VALUES (40, '2000-01-01T00:00:00.000Z', 'decided', 'run_acvhxy3nf7si', '\x1d52553c42227373e52e3c35d4e2d44aeb9d42b41b7f474cdc1c31899808ea5b', '\x36610cb959b9695fda873a682e9427a7c04fdfb49074f0eaf8a20a90d107e6fb', '\x32333396b708bd10073cc448351eb87ef85af86002b21b86fdc210e1261ab574', '', NULL, NULL);
INSERT INTO bridle.events VALUES (41, '2000-01-01T00:00:00.000Z', 'stopped', 'run_acvhxy3nf7si', '\x9502cac5783b3f538d09a9a174649129bcc959ca6dc0e0599bb8b4f5d289a070', '\x32333396b708bd10073cc448351eb87ef85af86002b21b86fdc210e1261ab574', '\xf2e43d25bd8d45ed9ff4f2dd39fa9ae3a5d0fb442ff5137d77bc79aa950c4bc8', '', NULL, NULL);
INSERT INTO bridle.events VALUES (42, '2000-01-01T00:00:00.000Z', 'reviewed', 'run_acvhxy3nf7si', '\x242b539044da118906c78419d284a1576ae970b2823e2151b0c89b905c90f9ee', '\xf2e43d25bd8d45ed9ff4f2dd39fa9ae3a5d0fb442ff5137d77bc79aa950c4bc8', '\x5d18536e6dcc359ecefceb188035b944cf0460318849fafa923dbcc16b648a3b', '', NULL, NULL);
INSERT INTO bridle.events VALUES (43, '2000-01-01T00:00:00.000Z', 'resumed', 'run_acvhxy3nf7si', '\xf81b49db104b23a13a0a30222f713e484ec634846ab6164532c56164a0deb19e', '\x5d18536e6dcc359ecefceb188035b944cf0460318849fafa923dbcc16b648a3b', '\xd2b884420d947ed4035dea8f4c4658af10ff834405e5bc6e67e233a23759c996', '', NULL, NULL);
INSERT INTO bridle.events VALUES (44, '2000-01-01T00:00:00.000Z', 'decided', 'run_acvhxy3nf7si', '\xa59cbd482e9278a7685f108f2924b1d728c6db38b969db43072f5a710028588d', '\xd2b884420d947ed4035dea8f4c4658af10ff834405e5bc6e67e233a23759c996', '\xe3c341205fad4672c44c05007ea85b22e425e3723aa58c9335ab8eb2ace91e29', '', NULL, NULL);
INSERT INTO bridle.events VALUES (45, '2000-01-01T00:00:00.000Z', 'finished', 'run_acvhxy3nf7si', '\x99f2150569cea8916ce623a0fdc35e565bc7e8f168214d64cf1c3a0f877ce073', '\xe3c341205fad4672c44c05007ea85b22e425e3723aa58c9335ab8eb2ace91e29', '\x8987654ac546ef1837ec3b56046d70915215dcca0cd0073cf5e20320a94581b9', '', NULL, NULL);
INSERT INTO bridle.events VALUES (46, '2000-01-01T00:00:00.000Z', 'replied', 'run_acvhxy3nf7si', '\x96b1603142c443e913ab119ad97832f4db8e89c7e483a3b91678e7b6944df4cb', '\x8987654ac546ef1837ec3b56046d70915215dcca0cd0073cf5e20320a94581b9', '\xabd8cec94eb4be6905f32e75506fd96f72a724057243aad95c320fc9e8f09f2d', '', NULL, NULL);
INSERT INTO bridle.events VALUES (47, '2000-01-01T00:00:00.000Z', 'stopped', 'run_acvhxy3nf7si', '\xf1f83a80bfb09097eee06ce07f83630e3c53d6a1c5c41a3b27ec36bd45617b55', '\xabd8cec94eb4be6905f32e75506fd96f72a724057243aad95c320fc9e8f09f2d', '\xcf45ee46c0ec14e67990b363c3de529b33ba17203c362b837fa8b2846789bd92', '', NULL, NULL);
INSERT INTO bridle.events VALUES (48, '2000-01-01T00:00:00.000Z', 'started', 'run_uayidi33l5y3', '\x801570d7bf8de702215253ec43c940de1e6720abad29c3b4bc7b09cb340c37e8', '\xcf45ee46c0ec14e67990b363c3de529b33ba17203c362b837fa8b2846789bd92', '\x42b4112580cf8041cbdf43115c644a560e5c1efeeead68e0817e1135df62fb2d', 'conv_mdq3eecdduq7', '\x0a9ed82d498c932d676d6884e4c3604a', '{"conversation":"conv_mdq3eecdduq7","principal":"in_doubt","n":1,"agent":"shop","turn":1,"caller":{"id":"in_doubt","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (49, '2000-01-01T00:00:00.000Z', 'replied', 'run_uayidi33l5y3', '\x32a3fb2b4607946476c43dfd5fa547eef77624cd5928c9452f62fb82365cee6f', '\x42b4112580cf8041cbdf43115c644a560e5c1efeeead68e0817e1135df62fb2d', '\x5a9bb4d7179926c00bad289699f60c5867c5835b8fec80677986b1bc17864397', 'conv_mdq3eecdduq7', '\x9fee9309c84026cd615ea402a7603662', '{"conversation":"conv_mdq3eecdduq7","principal":"in_doubt","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 5}","write":true}]}');
INSERT INTO bridle.events VALUES (50, '2000-01-01T00:00:00.000Z', 'decided', 'run_uayidi33l5y3', '\xf48ee4ae7f7197e5ba50ea5bc6f36cd4d887272b555c8bf7189ed0e875e597c2', '\x5a9bb4d7179926c00bad289699f60c5867c5835b8fec80677986b1bc17864397', '\x84f8a95cc1276f121a72924011cbf6a7026fac7d215b727beb02efc3c491c810', 'conv_mdq3eecdduq7', '\x889370ee42b1f7c56132aedb181498e0', '{"conversation":"conv_mdq3eecdduq7","principal":"in_doubt","n":3,"call":"call_uayidi33l5y3_1","tool":"refund","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"R2","args":{"amount":5,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"in_doubt","amount":"5","used":"0"}],"write":true,"lock":"in_doubt","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14"}');
INSERT INTO bridle.events VALUES (51, '2000-01-01T00:00:00.000Z', 'finished', 'run_uayidi33l5y3', '\x3e5986546e45db7bfb4531bb9282a6537b63cbea723cccb0f060acb6347ae521', '\x84f8a95cc1276f121a72924011cbf6a7026fac7d215b727beb02efc3c491c810', '\x276646b5b15e7529ab11f620c2a2d994c56148e557959ec6105bc7cb8a5c90f4', 'conv_mdq3eecdduq7', '\xdabf2f252302cfaf12c9c13a273ba390', '{"conversation":"conv_mdq3eecdduq7","principal":"in_doubt","n":4,"call":"call_uayidi33l5y3_1","status":"in_doubt","error":"timed out"}');
INSERT INTO bridle.events VALUES (52, '2000-01-01T00:00:00.000Z', 'stopped', 'run_uayidi33l5y3', '\xc5d9f8e03b3b5517d70165a12bc5cd4f6e5f16eca6b2ffd557db59eb3bc925f1', '\x276646b5b15e7529ab11f620c2a2d994c56148e557959ec6105bc7cb8a5c90f4', '\xf16469363bf1a963890c3469d5f53d4a5d70f127aaebe164ec2d1789792051dc', 'conv_mdq3eecdduq7', '\xb7631daf563400dbfee97593ea50ce82', '{"conversation":"conv_mdq3eecdduq7","principal":"in_doubt","n":5,"reason":"in_doubt","detail":"Nobody knows whether refund (call_uayidi33l5y3_1) happened. A person must find out, and resolve it."}');
INSERT INTO bridle.events VALUES (53, '2000-01-01T00:00:00.000Z', 'started', 'run_xd3js4ec5rdf', '\x469e333f1d9c94dcaf80afcdbafcb50b0b61a27985a6603dc986381f3a2556bb', '\xf16469363bf1a963890c3469d5f53d4a5d70f127aaebe164ec2d1789792051dc', '\x5d517e3e7eff3899a6654060369c5b5b9002df4de08a914ea90930951f231a9b', 'conv_lcj3uuf3ddpp', '\x8f85918c264df6b5abae57dee9fd37d4', '{"conversation":"conv_lcj3uuf3ddpp","principal":"resolved","n":1,"agent":"shop","turn":1,"caller":{"id":"resolved","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (54, '2000-01-01T00:00:00.000Z', 'replied', 'run_xd3js4ec5rdf', '\xf768292ff82ddc9e5d6a213de416b4f76e4d7d7aedb8d86f58afc2560f4e377b', '\x5d517e3e7eff3899a6654060369c5b5b9002df4de08a914ea90930951f231a9b', '\xe4839e7f0dd3380d9d2634a66781311a1864ea376c34260f12c9d4750803f378', 'conv_lcj3uuf3ddpp', '\xbf8ade73a4121954afa04378c8b64220', '{"conversation":"conv_lcj3uuf3ddpp","principal":"resolved","n":2,"kind":"calls","calls":[{"tool":"mail","arguments":"{}","write":true}]}');
INSERT INTO bridle.events VALUES (55, '2000-01-01T00:00:00.000Z', 'decided', 'run_xd3js4ec5rdf', '\x359a9050e9fe6b475bd524aa24990a54cb911b9781401af4b0e3fbe13f5a3da5', '\xe4839e7f0dd3380d9d2634a66781311a1864ea376c34260f12c9d4750803f378', '\xed0b7613906c433bc66c674e36779d90f2574956f1159e24a345490c6f0b7189', 'conv_lcj3uuf3ddpp', '\xc981c1d2be8a783c82d5c40f3fe6e5f8', '{"conversation":"conv_lcj3uuf3ddpp","principal":"resolved","n":3,"call":"call_xd3js4ec5rdf_1","tool":"mail","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:00Z","state":{"in_run":1,"in_step":1},"verdict":"allow","status":"running","rule":"M1","args":{},"write":true,"lock":"resolved","definition":"70a5c164ed3f8852b0e8964a0915db3f765bf60ae61e4523dff7469dfc336aa0"}');
INSERT INTO bridle.events VALUES (56, '2000-01-01T00:00:00.200Z', 'retried', 'run_xd3js4ec5rdf', '\xb7ec26adba5d906cb2fc3427b6a434e7cb498dc55500879377427959e725f73a', '\xed0b7613906c433bc66c674e36779d90f2574956f1159e24a345490c6f0b7189', '\xfc617ac846225cbce0d68525db5495016251324b64c16eeefc66ea44cc2d904a', 'conv_lcj3uuf3ddpp', '\x5a6840031a996229bc389880afd19d51', '{"conversation":"conv_lcj3uuf3ddpp","principal":"resolved","n":4,"call":"call_xd3js4ec5rdf_1","cause":"timed out"}');
INSERT INTO bridle.events VALUES (57, '2000-01-01T00:00:01.200Z', 'retried', 'run_xd3js4ec5rdf', '\x18a8344177b384f40191422f6e85dcb4acba7b141a5307f41bfd1f36f51edacd', '\xfc617ac846225cbce0d68525db5495016251324b64c16eeefc66ea44cc2d904a', '\xd858add34dfe39ce71034f5e89f966949aead1b701c519038030151cf84cd28e', 'conv_lcj3uuf3ddpp', '\x17c866a7d29f3b915d0164a6dcc12ba6', '{"conversation":"conv_lcj3uuf3ddpp","principal":"resolved","n":5,"call":"call_xd3js4ec5rdf_1","cause":"timed out"}');
INSERT INTO bridle.events VALUES (58, '2000-01-01T00:00:01.200Z', 'finished', 'run_xd3js4ec5rdf', '\x29db8d8150aa9fd8062dc50edb2862873773ddf4116e99c7baefc92cdf4a2d9a', '\xd858add34dfe39ce71034f5e89f966949aead1b701c519038030151cf84cd28e', '\x89725a20fd35b8a2e1759ebdbb7cf37ff4e698c1fbb237c68a98fe8868197c12', 'conv_lcj3uuf3ddpp', '\x63d03cb98be11485c7a88fb4fe0ce911', '{"conversation":"conv_lcj3uuf3ddpp","principal":"resolved","n":6,"call":"call_xd3js4ec5rdf_1","status":"in_doubt","error":"timed out","taints":true}');
INSERT INTO bridle.events VALUES (59, '2000-01-01T00:00:01.200Z', 'stopped', 'run_xd3js4ec5rdf', '\x17c9de98e8959568501e12fef386fdd9c6a87a4466c2d09300bd639d5f873929', '\x89725a20fd35b8a2e1759ebdbb7cf37ff4e698c1fbb237c68a98fe8868197c12', '\x132cdfe767ccbf0a8038c468f82372e605765e471a9ba6642fb51c0e2e855f50', 'conv_lcj3uuf3ddpp', '\x3ae114f47e4a600f14e0abde402126c5', '{"conversation":"conv_lcj3uuf3ddpp","principal":"resolved","n":7,"reason":"in_doubt","detail":"Nobody knows whether mail (call_xd3js4ec5rdf_1) happened. A person must find out, and resolve it."}');
INSERT INTO bridle.events VALUES (60, '2000-01-01T00:00:01.200Z', 'resolved', 'run_xd3js4ec5rdf', '\xb7f4a9d8cb472301421d2b3e8c7cdd01709836984a01913c326b3299ff658966', '\x132cdfe767ccbf0a8038c468f82372e605765e471a9ba6642fb51c0e2e855f50', '\x7f3ac781426e42f2f67ca4e3edcdf22750baab5831e1a737f7e9707e673b0406', 'conv_lcj3uuf3ddpp', '\xe1d8a24a35da145194cf40ab10036c06', '{"conversation":"conv_lcj3uuf3ddpp","principal":"resolved","n":8,"call":"call_xd3js4ec5rdf_1","happened":true,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (61, '2000-01-01T00:00:01.200Z', 'resumed', 'run_xd3js4ec5rdf', '\x99102bd4463734ef45241633e01b9280efec9290ddd20373a4cc13185e442725', '\x7f3ac781426e42f2f67ca4e3edcdf22750baab5831e1a737f7e9707e673b0406', '\xfcbaecbd3ebb52dc76e750077ee95e6df77959e03f54ed3ca808bfcccd79d773', 'conv_lcj3uuf3ddpp', '\x06ddf36aa271cbd8443abea64d15a0cd', '{"conversation":"conv_lcj3uuf3ddpp","principal":"resolved","n":9}');
INSERT INTO bridle.events VALUES (62, '2000-01-01T00:00:01.200Z', 'replied', 'run_xd3js4ec5rdf', '\x6b57b88507c945e8f4a112affd47d49d5a657a069d347d5e18aeac7133598824', '\xfcbaecbd3ebb52dc76e750077ee95e6df77959e03f54ed3ca808bfcccd79d773', '\x3c332b2aa9fc04ab095a685af515675e2106810bb5da304ee781f45d264ab48e', 'conv_lcj3uuf3ddpp', '\x8135357a639198be4596ee37e3a3d3a5', '{"conversation":"conv_lcj3uuf3ddpp","principal":"resolved","n":10,"kind":"answer","text":"That is all.","tainted":true}');
INSERT INTO bridle.events VALUES (63, '2000-01-01T00:00:01.200Z', 'stopped', 'run_xd3js4ec5rdf', '\xcba3689b51353365b0f2f40f37803155f5f189895d3bbc59e1010e809386e648', '\x3c332b2aa9fc04ab095a685af515675e2106810bb5da304ee781f45d264ab48e', '\xaffe00dfde182396b8919dc599079257c23df52aa6337e78c7d300fd3c60aac6', 'conv_lcj3uuf3ddpp', '\xdb98db89367579be0825e8a1caa3fb7f', '{"conversation":"conv_lcj3uuf3ddpp","principal":"resolved","n":11,"reason":"answered"}');
INSERT INTO bridle.events VALUES (64, '2000-01-01T00:00:01.200Z', 'unlocked', '', '\xb9a202bd77ea550127e30a2065adaa6894449fe35f4aa4c9c05aa308fc932800', '\xaffe00dfde182396b8919dc599079257c23df52aa6337e78c7d300fd3c60aac6', '\xae0664e2d79a5d3eaf6cb35b39229b9cc2f71034809ad895b771f811ecac1dca', '5c7e03348bb0e490272951d3cb3a886c', '\x81aa4dafa524748c7c17a83d1bf202b8', '{"principal":"unlocked","by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (65, '2000-01-01T00:00:01.200Z', 'erased', '', '\x8f92474e298fa730ff17a1e817766e0696a22554bb7bfdfee0f9620925608455', '\xae0664e2d79a5d3eaf6cb35b39229b9cc2f71034809ad895b771f811ecac1dca', '\x0de3177bf91ee36a67274a9730c523f71f9812c899c4f95164f8962530e8f477', '', '\x91b7e1d1fbff42237bb5c36d686eb70f', '{"erased":[[38,47]],"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (66, '2000-01-01T00:00:01.200Z', 'paused', '', '\xc824eb68fdf9039b31722dbf076db75c7c4f78f790a1a57f5e34189492063676', '\x0de3177bf91ee36a67274a9730c523f71f9812c899c4f95164f8962530e8f477', '\xe8805fdf3e7635261840760f4abc8bc57fe9e413493a7863a3a36547fbd6fd37', '', '\xe95264d314e46354650057dfa7392aaa', '{"agent":"shop","tool":"mail","on":true,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (67, '2000-01-01T00:00:01.200Z', 'started', 'run_46pif47zhmck', '\x946c45c33823c75b29c81fe2ac77d7a994bba6ab7b09ce24e159e8c28773c3b2', '\xe8805fdf3e7635261840760f4abc8bc57fe9e413493a7863a3a36547fbd6fd37', '\xa52c47f700e37706622964137437db99c62a07c695acbc14ffab93f799b6ea44', 'conv_642nabiyt5h6', '\xe8da984263395470f3f94f3e32fffd4e', '{"conversation":"conv_642nabiyt5h6","principal":"held","n":1,"agent":"shop","turn":1,"caller":{"id":"held","verified":true},"message":"Please help.","model":"script/test","sensitive":["card"],"door":"library","file":"/srv/shop/agent.yaml"}');
INSERT INTO bridle.events VALUES (68, '2000-01-01T00:00:01.200Z', 'replied', 'run_46pif47zhmck', '\x509c504b563befde7289410344e235d6ca1fd009f8ab42f11c639f2ef7255fcc', '\xa52c47f700e37706622964137437db99c62a07c695acbc14ffab93f799b6ea44', '\x238454720a7ffa73378ba4f0a358d8d30ffafdbdfc1707433b36c234cde9ca94', 'conv_642nabiyt5h6', '\xc5f1abf70d48b01511d54b3ec95c0753', '{"conversation":"conv_642nabiyt5h6","principal":"held","n":2,"kind":"calls","calls":[{"tool":"refund","arguments":"{\"amount\": 620}","write":true}]}');
INSERT INTO bridle.events VALUES (69, '2000-01-01T00:00:01.200Z', 'decided', 'run_46pif47zhmck', '\x2a62083eebccd3491ffc443855f65cc552f52cc2051a85f8f526cf1740c5b76b', '\x238454720a7ffa73378ba4f0a358d8d30ffafdbdfc1707433b36c234cde9ca94', '\x47691ce2c5d72e0014ba61a879349b922e84662141c3b5cbfd65a973530254c9', 'conv_642nabiyt5h6', '\x433bac4e1a55a0d4c60af967e2936d24', '{"conversation":"conv_642nabiyt5h6","principal":"held","n":3,"call":"call_46pif47zhmck_1","tool":"refund","policy":"e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f","now":"2000-01-01T00:00:01.2Z","state":{"in_run":1,"in_step":1},"verdict":"ask","status":"waiting","rule":"R1","reason":"Over $500.","args":{"amount":620,"card":"4111"},"facts":{"order":{"id":9007199254740993123,"card":"4111","note":"已退款"}},"asks":[{"rule":"R1","reason":"Over $500."}],"told":["card"],"given":["card"],"charges":[{"quota":"Q1","per":"held","amount":"620","used":"0"}],"shadows":[{"verdict":"ask","rule":"G1"}],"write":true,"lock":"held","definition":"055ed57d2e2f9f83a89ccf22b785fcf89b9c54717e81a63aebaa92febdcc0f14","opens":"apr_46pif47zhmck_1","expires":"2000-01-04T00:00:01.2Z"}');
INSERT INTO bridle.events VALUES (70, '2000-01-01T00:00:01.200Z', 'stopped', 'run_46pif47zhmck', '\x7bd6e2f8d15946fa8d4c2dbbe7d63429c5a0c0f3a385cc1574c5aef6a87a062f', '\x47691ce2c5d72e0014ba61a879349b922e84662141c3b5cbfd65a973530254c9', '\x673ed7caa4cafab803ad504b45e2e908bf44de2f27237fde6a60b95f2e2e0a6e', 'conv_642nabiyt5h6', '\xf1fb279bee1aa149ffca60c68d89bf74', '{"conversation":"conv_642nabiyt5h6","principal":"held","n":4,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (71, '2000-01-01T00:00:01.200Z', 'restored', '', '\x4c7d94caecaeb1b3b2e2c8ac1a54c35405217f561a6f81f6fe99b86020820315', '\x673ed7caa4cafab803ad504b45e2e908bf44de2f27237fde6a60b95f2e2e0a6e', '\xc72364f5587d2cc983818830fa08d319e83913ee71cfff4bcab3a8edfd50e226', '', '\x86d9f0436648bc440f4679ad18195194', '{"cause":"A person said so.","by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (72, '2000-01-01T00:00:01.200Z', 'stopped', 'run_omybjpxfwy7g', '\x7b3a345e745bb833a293006f9f4fdb3499d4c9c32d68acbeceed7835ce68d4ec', '\xc72364f5587d2cc983818830fa08d319e83913ee71cfff4bcab3a8edfd50e226', '\xc8cbd9a61dd29dc86cef2da2656192bd8e7a81f6064f678332460982fcacb4fb', 'conv_m2umb2grmx4q', '\x31f4197d6c4f0419ff58269ba5723471', '{"conversation":"conv_m2umb2grmx4q","principal":"waiting","n":5,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (73, '2000-01-01T00:00:01.200Z', 'stopped', 'run_uayidi33l5y3', '\x97f49b845beee2a8a1b3c445e100b254b825b9d425ed6cb2de11c66badb7df74', '\xc8cbd9a61dd29dc86cef2da2656192bd8e7a81f6064f678332460982fcacb4fb', '\x92a2c3b0f8ac48d080ed451ea8c6fa5b4cd06f40b0bf52b99a5e481b848aaf31', 'conv_mdq3eecdduq7', '\x1ed2a0bb1c08c999bf4e726c1a67b895', '{"conversation":"conv_mdq3eecdduq7","principal":"in_doubt","n":6,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (74, '2000-01-01T00:00:01.200Z', 'stopped', 'run_46pif47zhmck', '\x218c669e5c6bed468a20dc9c6e1e72934e9a5acadfd83f75824f5beb72141dcb', '\x92a2c3b0f8ac48d080ed451ea8c6fa5b4cd06f40b0bf52b99a5e481b848aaf31', '\x880b0a0352e18bf4120518cdb24cd8f3178eb1737ca7238debff36e4c8fd1e42', 'conv_642nabiyt5h6', '\x4c97990afd5c44369695ab3668cde64d', '{"conversation":"conv_642nabiyt5h6","principal":"held","n":5,"reason":"restored","detail":"The store was restored from a backup, and this run may have done more than it shows. A person must look in the systems that it writes to, and release or cancel it."}');
INSERT INTO bridle.events VALUES (75, '2000-01-01T00:00:01.200Z', 'released', 'run_omybjpxfwy7g', '\x21b4ac4a21b6db954553cd8870e9856de7701a9ae4e537872cdbb354fd223c2a', '\x880b0a0352e18bf4120518cdb24cd8f3178eb1737ca7238debff36e4c8fd1e42', '\xc7b389563b7c16dcb32e3437f4b16047cc9da04e812521451350c8a8b1f96fb6', 'conv_m2umb2grmx4q', '\x9fc1d0a6026bcc332e24be32fe80c885', '{"conversation":"conv_m2umb2grmx4q","principal":"waiting","n":6,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (76, '2000-01-01T00:00:01.200Z', 'stopped', 'run_omybjpxfwy7g', '\xcee24038899c9bd2620d332395c736b94963345b66328cf1dcd14a03ad3474af', '\xc7b389563b7c16dcb32e3437f4b16047cc9da04e812521451350c8a8b1f96fb6', '\x0e2466c8422c9fc2e5bc587905c71c6e67261ca5cdd508415676110fbda85db6', 'conv_m2umb2grmx4q', '\x221b4185be955505d8aa805bb2a4617e', '{"conversation":"conv_m2umb2grmx4q","principal":"waiting","n":7,"reason":"approval","detail":"A person must decide on refund."}');
INSERT INTO bridle.events VALUES (77, '2000-01-01T00:00:01.200Z', 'released', 'run_uayidi33l5y3', '\xe28850a082a8c100c4fe95a110e3524069f30c583844e3a008fa24958dc2d6d3', '\x0e2466c8422c9fc2e5bc587905c71c6e67261ca5cdd508415676110fbda85db6', '\x5e44c174bade41215a856e9e529dfd35657f5f6b385407e7af4e75106f0e73df', 'conv_mdq3eecdduq7', '\x14924167a6fcd0c963c0987615333555', '{"conversation":"conv_mdq3eecdduq7","principal":"in_doubt","n":7,"by":"dana","verified":false}');
INSERT INTO bridle.events VALUES (78, '2000-01-01T00:00:01.200Z', 'stopped', 'run_uayidi33l5y3', '\x6f81104b1d17faee1e887dbc53efa3d71eeb5b2ec82982fa06eacf730b79d50b', '\x5e44c174bade41215a856e9e529dfd35657f5f6b385407e7af4e75106f0e73df', '\x2195e46f30ee7d5ffc8824f0c88cf1dfa641907c7b5b43f49d4367ae392c3c94', 'conv_mdq3eecdduq7', '\x8ab728c266c472f2820f3d3d585acee8', '{"conversation":"conv_mdq3eecdduq7","principal":"in_doubt","n":8,"reason":"in_doubt","detail":"Nobody knows whether refund (call_uayidi33l5y3_1) happened. A person must find out, and resolve it."}');
INSERT INTO bridle.events VALUES (79, '2000-01-01T00:00:01.200Z', 'rotated', '', '\xd13b0217667aab8737f1d46496460407330f53bda2f7c1febe30cb9ecded5c2e', '\x2195e46f30ee7d5ffc8824f0c88cf1dfa641907c7b5b43f49d4367ae392c3c94', '\xd4b509e05087a2ed72743ad7b3c4b8d6df8595b153c219311f649cc44d10664d', '', '\xf147783300b33c3c63cd063356d599f6', '{"previous":"bridle+4b1dd904+AZSpU7PMyz++lNcNkaAgh2CDKxqsJfpFJtEIfOU4WQdn","key":"bridle+40a84087+ASma4LT/x1WR4b8Ox/32Yry9anBS7IbmAePVJqEE3jJ9","by":"dana","verified":false}');



INSERT INTO bridle.format VALUES (1);
INSERT INTO bridle.format VALUES (2);






INSERT INTO bridle.locks VALUES ('567cb4be529bc48b9acaf83e26fdc710', 'run_uayidi33l5y3', 'call_uayidi33l5y3_1', 'in_doubt');



INSERT INTO bridle.open_approvals VALUES (21, 'apr_omybjpxfwy7g_1', 'run_omybjpxfwy7g', 946944000000);
INSERT INTO bridle.open_approvals VALUES (69, 'apr_46pif47zhmck_1', 'run_46pif47zhmck', 946944001200);






INSERT INTO bridle.pauses VALUES ('shop', 'mail');



INSERT INTO bridle.policies VALUES ('e02b8f714191de8b47452acc8035bf410fd6bcc2920e47529a01300557da7f7f', 'shop', 0);












INSERT INTO bridle.river_migration VALUES ('main', 1, '2026-12-25 17:38:12.431159+00');
INSERT INTO bridle.river_migration VALUES ('main', 2, '2026-12-25 17:38:12.437794+00');
INSERT INTO bridle.river_migration VALUES ('main', 3, '2026-12-25 17:38:12.454327+00');
INSERT INTO bridle.river_migration VALUES ('main', 4, '2026-12-25 17:38:12.458174+00');
INSERT INTO bridle.river_migration VALUES ('main', 5, '2026-12-25 17:38:12.469791+00');
INSERT INTO bridle.river_migration VALUES ('main', 6, '2026-12-25 17:38:12.486451+00');
INSERT INTO bridle.river_migration VALUES ('main', 7, '2026-12-25 17:38:12.495135+00');
INSERT INTO bridle.river_migration VALUES ('main', 8, '2026-12-25 17:38:12.506997+00');









INSERT INTO bridle.runs VALUES (1, 'run_57vcdwtsqjrc', 'conv_ioe5i7ibhoxn', 1, 'shop', 'paid', 'done', 'answered', 946684800000, 946684800000, 'library', false);
INSERT INTO bridle.runs VALUES (9, 'run_bfty7p27p73h', 'conv_36m6k2i5imi5', 1, 'shop', 'edited', 'done', 'answered', 946684800000, 946684800000, 'library', false);
INSERT INTO bridle.runs VALUES (19, 'run_omybjpxfwy7g', 'conv_m2umb2grmx4q', 1, 'shop', 'waiting', 'blocked', 'approval', 946684800000, 946684801200, 'library', false);
INSERT INTO bridle.runs VALUES (23, 'run_mzyt4eugs3yk', 'conv_jlombuehhnp4', 1, 'shop', 'cancelled', 'cancelled', 'cancelled', 946684800000, 946684800000, 'library', false);
INSERT INTO bridle.runs VALUES (28, 'run_dpwv2au63tj4', 'conv_7fjqgwkp3bqm', 1, 'shop', 'locked', 'done', 'answered', 946684800000, 946684800000, 'library', false);
INSERT INTO bridle.runs VALUES (33, 'run_hocbietc3lh3', 'conv_pb2g7jtgbafm', 1, 'shop', 'unlocked', 'done', 'answered', 946684800000, 946684800000, 'library', false);
INSERT INTO bridle.runs VALUES (48, 'run_uayidi33l5y3', 'conv_mdq3eecdduq7', 1, 'shop', 'in_doubt', 'blocked', 'in_doubt', 946684800000, 946684801200, 'library', false);
INSERT INTO bridle.runs VALUES (53, 'run_xd3js4ec5rdf', 'conv_lcj3uuf3ddpp', 1, 'shop', 'resolved', 'done', 'answered', 946684800000, 946684801200, 'library', false);
INSERT INTO bridle.runs VALUES (67, 'run_46pif47zhmck', 'conv_642nabiyt5h6', 1, 'shop', 'held', 'blocked', 'restored', 946684801200, 946684801200, 'library', false);



INSERT INTO bridle.standings VALUES ('694169bfe92ce47dff4749d19efe083b', 'locked', 100, true);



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



ALTER TABLE ONLY bridle.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (run);



ALTER TABLE ONLY bridle.locks
    ADD CONSTRAINT locks_call_id_key UNIQUE (call_id);



ALTER TABLE ONLY bridle.locks
    ADD CONSTRAINT locks_pkey PRIMARY KEY (name);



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



ALTER TABLE ONLY bridle.request_keys
    ADD CONSTRAINT request_keys_pkey PRIMARY KEY (name);



ALTER TABLE ONLY bridle.request_keys
    ADD CONSTRAINT request_keys_run_key UNIQUE (run);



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



ALTER TABLE ONLY bridle.standings
    ADD CONSTRAINT standings_pkey PRIMARY KEY (subject);



CREATE INDEX charges_by_call ON bridle.charges USING btree (call_id);



CREATE INDEX events_by_conversation ON bridle.events USING btree (conversation, seq);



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




