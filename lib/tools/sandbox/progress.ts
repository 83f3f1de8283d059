/** Tells the user what a long run is doing. */
export class Progress {
  constructor(private readonly write: (line: string) => void) {}

  note(text: string): void {
    this.write(`  ${text}`);
  }

  async step<T>(title: string, work: () => Promise<T>): Promise<T> {
    const start = performance.now();
    this.write(`${title} ...`);
    const result = await work();
    this.note(`done in ${((performance.now() - start) / 1000).toFixed(1)} s`);
    return result;
  }
}
