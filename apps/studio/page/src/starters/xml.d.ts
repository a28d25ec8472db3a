/** The bundle holds the text of a scene that is imported. */
declare module "*.xml" {
  const text: string;
  export default text;
}
