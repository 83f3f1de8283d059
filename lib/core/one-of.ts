/** `T` with exactly one of the keys `K`. */
export type OneOf<T, K extends keyof T> = Omit<T, K> &
  { [Chosen in K]: Required<Pick<T, Chosen>> & Partial<Record<Exclude<K, Chosen>, never>> }[K];
