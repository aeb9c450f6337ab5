// Lets the script be checked where the peers are not installed.
declare module "@langchain/*";
